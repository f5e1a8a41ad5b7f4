"""One typed path."""

import re
from contextlib import suppress

from ...engine.arrays import Ints
from ...engine.errors import InputError
from ...engine.names import encode
from ...engine.tokens import Alphabet
from ..limits import require_at_most
from .sequences import read_observations


def read_path(text: str, states: tuple[str, ...], most: int) -> Ints:
    """State names, or the states' numbers from 1 unless some state is named by one of those.

    >>> read_path("1 1 2 3", ("E", "5", "I"), 9).tolist()
    [0, 0, 1, 2]
    >>> read_path("E ×2 → 5 → I", ("E", "5", "I"), 9).tolist()
    [0, 0, 1, 2]
    """

    def read(names: tuple[str, ...]) -> Ints:
        found = read_observations(text, Alphabet(names), most=most).joined()
        return encode(found.sequences[0], names, "state")

    try:
        return read(states)
    except InputError as error:
        failure = error
    if takes_numbers(states):
        with suppress(InputError):
            return read(_numbers(states))
    if "×" in text:
        return _read_runs(text, states, most)
    raise InputError(failure.code.replace("symbol", "state"), **failure.details)


def takes_numbers(states: tuple[str, ...]) -> bool:
    return set(_numbers(states)).isdisjoint(states)


def _numbers(states: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(str(k + 1) for k in range(len(states)))


def _read_runs(text: str, states: tuple[str, ...], most: int) -> Ints:
    """A long path as the pages write it."""
    runs = [re.split(r"\s*×(\d{1,9})$", part.strip()) for part in text.split("→")]
    lengths = [int(run[1]) if len(run) > 1 else 1 for run in runs]
    require_at_most("observations", sum(lengths), most)
    return encode([run[0] for run in runs], states, "state").repeat(lengths)
