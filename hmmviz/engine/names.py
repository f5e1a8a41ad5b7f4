"""Names to positions and back. An observation is always a name: 6 means the symbol "6"."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import Any

import numpy as np

from .arrays import Floats, Ints, Observed, frozen
from .errors import InputError
from .tokens import GAP, GAP_WORDS, tokens

Names = Iterable[Any]

_LISTED_NAMES = 12
_SMALL_INTEGER = re.compile(r"0|[1-9][0-9]{0,4}")


def encode(names: Names, alphabet: Sequence[str], kind: str = "symbol") -> Ints:
    """The position in `alphabet` of each name in a list, an array or a string.

    Among symbols, a missing one gets the position after the last.
    """
    if isinstance(names, str):
        names = tokens(names, alphabet)
    elif hasattr(names, "__array__"):
        array = _flat_array(names)
        if (codes := _encode_integers(array, alphabet)) is not None:
            return frozen(codes)
        names = array.tolist()
    items = listed(names)
    position = {name: code for code, name in enumerate(alphabet)}
    if kind == "symbol":
        position = dict.fromkeys(("", *GAP_WORDS), len(alphabet)) | position
    found = [position.get(item if type(item) is str else _name(item, position)) for item in items]
    if None in found:
        index = found.index(None)
        raise unknown_name(kind, str(items[index]), index + 1, alphabet)
    return frozen(np.array(found, dtype=np.intp))


def as_numbers(observations: Names) -> Floats:
    """A list, an array or a string of numbers, with NaN for those that are missing."""
    if isinstance(observations, str):
        observations = tokens(observations, ())
    items = _flat_array(observations) if hasattr(observations, "__array__") else observations
    if isinstance(items, np.ndarray) and items.dtype.kind in "iuf" and items.size:
        numbers = items.astype(np.float64)
    else:
        items = listed(items)
        numbers = np.array(list(map(_number, items)))
    if (wrong := np.isinf(numbers)).any():
        index = int(wrong.argmax())
        raise InputError("not_numeric", position=index + 1, text=str(items[index])[:40])
    return frozen(numbers + 0.0)


def encode_many(sequences: Names, alphabet: Sequence[str], kind: str = "symbol") -> list[Ints]:
    """Encode one sequence or several. A flat list of names is one sequence."""
    one = partial(encode, alphabet=alphabet, kind=kind)
    return each_sequence(sequences, one, partial(_is_flat, alphabet=alphabet))


def each_sequence(
    sequences: Names, encode_one: Callable[[Names], Observed], is_one: Callable[[list[Any]], bool]
) -> list[Observed]:
    if isinstance(sequences, str):
        return [encode_one(sequences)]
    if hasattr(sequences, "__array__"):
        array = np.asarray(sequences)
        if array.ndim == 2 and array.shape[1] == 1:
            array = array.ravel()
        if array.ndim == 0 or (array.ndim == 1 and array.dtype.kind not in "OU"):
            return [encode_one(array)]
        sequences = array.tolist() if array.ndim == 1 else array
    items = listed(sequences)
    if is_one(items):
        return [encode_one(items)]
    encoded = []
    for number, item in enumerate(items, 1):
        try:
            encoded.append(encode_one(item))
        except InputError as error:
            error.details["in_sequence"] = number
            raise
    return encoded


def is_one_sequence(items: list[Any]) -> bool:
    return isinstance(items[0], str) or not isinstance(items[0], Iterable)


def names_in(sequences: list[Any]) -> list[str]:
    """The names in one sequence or several, as they first occur."""
    items = (
        sequences if is_one_sequence(sequences) else [x for row in sequences for x in listed(row)]
    )
    return [name for name in dict.fromkeys(_name(item, {}) for item in items) if name]


def gap_word(symbols: Sequence[str]) -> str:
    """How to write a missing observation among these symbols."""
    taken = {*symbols, GAP} if "？" in symbols else symbols
    return next((word for word in GAP_WORDS if word not in taken), GAP)


def names_of(codes: Ints, alphabet: Sequence[str]) -> list[str]:
    """The inverse of `encode`."""
    names: list[str] = np.array(alphabet, dtype=object)[codes].tolist()
    return names


def unknown_name(kind: str, name: str, position: int, alphabet: Sequence[str]) -> InputError:
    """The error for a name outside the alphabet, with the nearest name if one is near."""
    listed = ", ".join(alphabet[:_LISTED_NAMES]) + (", …" if len(alphabet) > _LISTED_NAMES else "")
    error = InputError(f"unknown_{kind}", name=name[:60], position=position, choices=listed)
    if (nearest := nearest_name(name, alphabet)) is not None:
        error.details["nearest"] = nearest
    return error


def nearest_name(name: str, alphabet: Sequence[str]) -> str | None:
    """The name that `name` may be a misspelling of."""
    folded = {known.casefold(): known for known in alphabet}
    close = get_close_matches(name[:200].casefold(), folded, n=1)
    return folded[close[0]] if close else None


def _flat_array(items: object) -> Observed:
    array = np.asarray(items)
    if array.ndim == 2 and 1 in array.shape:  # hmmlearn keeps a sequence as a column
        array = array.ravel()
    if array.ndim != 1:
        raise InputError("not_a_sequence")
    return array


def _is_missing(item: object) -> bool:
    is_nan = isinstance(item, float | np.floating) and math.isnan(item)
    return item is None or is_nan or type(item).__name__ == "NAType"  # the last is pandas's


def _number(item: Any) -> float:
    """Infinity stands for whatever is no number."""
    if isinstance(item, str):
        item = unicodedata.normalize("NFKC", item).replace("−", "-")
        item = None if item in ("", *GAP_WORDS) else item
    try:
        return math.nan if _is_missing(item) else float(item)
    except (TypeError, ValueError, OverflowError):
        return math.inf


def listed(names: object) -> list[Any]:
    if not isinstance(names, Iterable) or isinstance(names, bytes | Mapping | Set):
        raise InputError("not_a_sequence")
    items = list(names)
    if not items:
        raise InputError("no_observations")
    return items


def _is_flat(items: list[Any], alphabet: Sequence[str]) -> bool:
    if not isinstance(items[0], str):
        return is_one_sequence(items)
    # ["ACG", "TT"] is two sequences, but a single known name makes the rest misspelt names.
    if any(item in alphabet or item in GAP_WORDS or not item for item in map(str, items)):
        return True
    return max(map(len, alphabet)) > 1 and len(tokens(items[0], alphabet)) < 2


def _name(item: object, known: Mapping[str, int]) -> str:
    if _is_missing(item):
        return ""
    text = str(item)
    if text not in known and isinstance(item, float | np.floating) and float(item).is_integer():
        return str(int(item))
    return text


def _encode_integers(array: Ints, alphabet: Sequence[str]) -> Ints | None:
    """Long integer arrays by table look-up; None leaves the work, or the error, to the caller."""
    if array.dtype.kind not in "iu" or array.size == 0:
        return None
    lookup = _integer_codes(tuple(alphabet))
    if array.min() < 0 or array.max() >= len(lookup):
        return None
    codes: Ints = lookup.take(array.astype(np.intp, copy=False))
    return codes if codes.min() >= 0 else None


@lru_cache(maxsize=8)
def _integer_codes(alphabet: tuple[str, ...]) -> Ints:
    """At index k, the position of the name "k", or -1."""
    known = {
        int(name): code for code, name in enumerate(alphabet) if _SMALL_INTEGER.fullmatch(name)
    }
    lookup = np.full(max(known, default=0) + 1, -1, dtype=np.intp)
    lookup[list(known)] = list(known.values())
    return lookup
