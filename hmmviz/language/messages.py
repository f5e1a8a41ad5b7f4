"""The messages of one language, read from its TOML file in locales/."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from .numbers import number

LANGUAGES = {"en": "English", "zh": "中文"}
_MOST_LISTED = 12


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

    def listed(self, items: Iterable[object]) -> str:
        texts = list(map(str, items))
        shortened = texts[:_MOST_LISTED] + ["…"] * (len(texts) > _MOST_LISTED)
        return messages(self.language)["common.and"].join(shortened)


def path_text(names: Sequence[str]) -> str:
    """A path in a line: state by state if it is short, else as runs such as "F ×48"."""
    if len(names) <= _MOST_LISTED:
        return " → ".join(names)
    runs: list[str] = []
    for name, run in groupby(names):
        if len(runs) == _MOST_LISTED - 2:
            return " → ".join([*runs, "…"])
        length = sum(1 for _ in run)
        runs.append(f"{name} ×{length}" if length > 1 else name)
    return " → ".join(runs)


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
