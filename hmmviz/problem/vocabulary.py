"""Typed words that are no symbols of the model: they become gaps, or new symbols."""

import math
from dataclasses import replace
from fractions import Fraction

from ..engine.errors import InputError
from .cells import Row, cell_text, cell_value
from .draft import Draft
from .edits import type_observations
from .problem import sequences_in

_MOST_NEW_WORDS = 50
_UNCOUNTED_ROW = 99  # a row that is no fractions is taken for this many observations


def unknown_words(draft: Draft) -> Row:
    """The words that keep the typed text unread, if nothing else does."""
    words: Row = ()
    while len(words) <= _MOST_NEW_WORDS:
        try:
            sequences_in(replace(draft, symbols=draft.symbols + words))
            return words
        except InputError as error:
            if error.code != "unknown_symbol" or error.details["name"] in words:
                break
            words += (error.details["name"],)
    return ()


def with_gaps_for_unknown(draft: Draft) -> Draft:
    gaps = dict.fromkeys(unknown_words(draft), "")
    return type_observations(draft, draft.unread, gaps)[0] if draft.unread else draft


def with_unknown_added(draft: Draft) -> Draft:
    """Each new word is counted once in every state."""
    words = unknown_words(draft)

    def with_pseudocounts(row: Row) -> Row:
        totals = [int(below) for _, _, below in (c.partition("/") for c in row) if below.isdigit()]
        total = math.lcm(*totals) if totals else _UNCOUNTED_ROW
        counts = [total * (cell_value(cell) or 0) for cell in row] + [Fraction(1)] * len(words)
        more = total + len(words)
        return tuple(
            f"{count}/{more}" if count and count.denominator == 1 else cell_text(count / more)
            for count in map(Fraction, counts)
        )

    if not words or draft.unread is None:
        return draft
    tables = draft.tables._replace(emission=tuple(map(with_pseudocounts, draft.tables.emission)))
    larger = replace(draft, symbols=draft.symbols + words, tables=tables, training_start=None)
    return type_observations(replace(larger, true_model=None), draft.unread)[0]
