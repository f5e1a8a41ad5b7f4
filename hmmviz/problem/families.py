"""Switching what B emits: symbols, counts or measurements."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..engine.errors import InputError
from ..engine.model import HMM
from ..engine.numeric import NUMERIC, Gaussian, Numeric
from .cells import Grid, cell_text
from .draft import SYMBOLS, Draft
from .edits import scaled, type_observations

_MOST_SYMBOLS_FROM_DATA = 50


def with_family(draft: Draft, name: str) -> Draft:
    """The observations stay if the new family can emit them, and B is made to suit them."""
    if name == draft.family:
        return draft
    bare = replace(draft, family=name, symbols=(), training_start=None, true_model=None)
    changed = _as_symbols(bare) if name == SYMBOLS else _as_numbers(bare, NUMERIC[name])
    return changed if draft.unread is None else type_observations(changed, draft.unread)[0]


def rounded(observations: list[Any], model: HMM) -> list[Any]:
    """Sampled measurements with no more digits than a person would record."""
    family = model.family
    if not isinstance(family, Gaussian):
        return observations
    places = _places(family, 2)
    return family.decode(np.array([round(value, places) for value in observations], dtype=float))


def _places(family: Numeric, digits: int) -> int:
    """The decimal places that go this many digits past the narrowest state's width."""
    return digits - int(np.floor(np.log10(family.moments[1].min())))


def _as_numbers(draft: Draft, family: type[Numeric]) -> Draft:
    n = len(draft.states)
    with suppress(InputError):
        observed = np.concatenate(family.encode_many(draft.sequences))
        return _emitting(draft, _rounded(family.spread_over(observed, n)))
    usual = family.around(np.linspace(5.0, 5.0 * n, n), 4)
    return _emitting(replace(draft, sequences=(), true_states=None), _rounded(usual))


def _as_symbols(draft: Draft) -> Draft:
    found = {value for sequence in draft.sequences for value in sequence} - {""}
    symbols = tuple(sorted(found, key=lambda text: (len(text), text)))
    if not 0 < len(symbols) <= _MOST_SYMBOLS_FROM_DATA:
        draft, symbols = replace(draft, sequences=(), true_states=None), ("v1", "v2")
    even = (scaled(("1",) * len(symbols)),) * len(draft.states)
    return _emitting(replace(draft, symbols=symbols), even)


def _emitting(draft: Draft, emission: Grid) -> Draft:
    return replace(draft, tables=draft.tables._replace(emission=emission))


def _rounded(family: Numeric) -> Grid:
    places = _places(family, 1)
    return tuple(tuple(cell_text(round(x, places)) for x in row) for row in family.table.tolist())
