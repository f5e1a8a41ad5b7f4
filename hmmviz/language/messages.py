"""The messages of one language, read from its TOML file in locales/."""

import math
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from .numbers import number, percent, rough_count

LANGUAGES = {"en": "English", "zh": "中文"}
_MOST_LISTED = 12
_SMALLEST_PERCENTAGE = math.log(0.0005)


@dataclass(frozen=True)
class Translator:
    """Call it with a key and that message's placeholders. The result is plain text."""

    language: str

    def __call__(self, key: str, /, **details: object) -> str:
        for name, value in details.items():
            if isinstance(value, float):
                details[name] = number(value)
            elif isinstance(value, list):
                details[name] = self.listed(value)
        return messages(self.language)[key].format_map(details)

    def section(self, name: str) -> dict[str, str]:
        return _section(self.language, name)

    def share(self, log_share: float) -> str:
        """A percentage, or for a tiny share "1 part in 6,300,000"."""
        if not -math.inf < log_share < _SMALLEST_PERCENTAGE:
            return percent(math.exp(log_share))
        return self("common.one_in", count=rough_count(-log_share))

    def listed(self, items: Iterable[object]) -> str:
        texts = list(map(str, items))
        shortened = texts[:_MOST_LISTED] + ["…"] * (len(texts) > _MOST_LISTED)
        return messages(self.language)["common.and"].join(shortened)


@cache
def messages(language: str) -> dict[str, str]:
    source = files(__package__).joinpath(f"locales/{language}.toml").read_text("utf-8")
    return dict(_flattened(tomllib.loads(source)))


@cache
def _section(language: str, name: str) -> dict[str, str]:
    found = messages(language).items()
    return {key[len(name) + 1 :]: text for key, text in found if key.startswith(f"{name}.")}


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
