"""Alphabets that have no list of names: every number, or every word."""

import re
import unicodedata

from ...engine.errors import InputError
from ...engine.tokens import NUMBER, Alphabet, is_gap


class Numbers(Alphabet):
    def _find(self, word: str) -> str | None:
        text = unicodedata.normalize("NFKC", word).replace("−", "-").strip()
        if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", text):
            whole, decimal = text.replace(",", ""), text.replace(",", ".")
            raise InputError("ambiguous_number", text=text, whole=whole, decimal=decimal)
        is_grouped = (
            re.fullmatch(r"[-+]?[0-9]{1,3}(,[0-9]{3})+(\.[0-9]*)?", text) and text[0] != "0"
        )
        text = text.replace(",", "" if is_grouped else ".")
        # Made plain, 10² would be 102.
        is_number = NUMBER.fullmatch(text) and not re.search("[⁰¹²³⁴-⁹]", word)
        return text if is_number else "" if is_gap(text) else None


class AnyWord(Alphabet):
    """In a corpus, ? and NA are words like any other."""

    def __init__(self, has_gaps: bool = False) -> None:
        super().__init__()
        self.has_gaps = has_gaps

    def _find(self, word: str) -> str | None:
        return "" if self.has_gaps and is_gap(word) else word
