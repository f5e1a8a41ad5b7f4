"""One typed path."""

from contextlib import suppress

from ...engine.arrays import Ints
from ...engine.errors import InputError
from ...engine.names import encode
from ...engine.tokens import Alphabet
from .sequences import read_observations


def read_path(text: str, states: tuple[str, ...], most: int) -> Ints:
    """State names, or the states' numbers from 1 unless some state is named by one of those.

    >>> read_path("1 1 2 3", ("E", "5", "I"), 9).tolist()
    [0, 0, 1, 2]
    """

    def read(names: tuple[str, ...]) -> Ints:
        found = read_observations(text, Alphabet(names), most=most).joined()
        return encode(found.sequences[0], names, "state")

    numbers = tuple(str(k + 1) for k in range(len(states)))
    try:
        return read(states)
    except InputError as error:
        failure = error
    if set(numbers).isdisjoint(states):
        with suppress(InputError):
            return read(numbers)
    raise InputError(failure.code.replace("symbol", "state"), **failure.details)
