"""The problem on the screen, solved. A page that can't have it gets the reason instead."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn, TypeVar

from ..charts.heatmaps import Span
from ..engine import decoding, posterior
from ..engine.arrays import Ints
from ..engine.decoding import Viterbi
from ..engine.errors import InputError
from ..engine.model import HMM
from ..engine.posterior import Posteriors, failure
from ..formats import limits
from ..formats.problem import encoded, observed
from ..player.scenes import Solvers
from . import controls, remedies
from .visitor import Visitor

T = TypeVar("T")

_CHART_STEPS = 1_000
_FEW_STATES = 8
_CROWDED_CHART_STEPS = 60


class PageEnded(Exception):
    """Ends a page early. After `st.stop`, Streamlit would keep the state of absent widgets."""


@dataclass(frozen=True, eq=False)
class Current:
    """The model and the chosen sequence. Results are remembered until either changes."""

    v: Visitor
    model: HMM
    codes: Ints
    true_path: Ints | None

    @property
    def key(self) -> tuple[HMM, bytes]:
        return self.model, self.codes.tobytes()

    @property
    def best(self) -> Viterbi:
        return self.v.memo("viterbi", self.key, lambda: decoding.decode(self.model, self.codes))

    @property
    def posterior(self) -> Posteriors:
        return self.v.memo(
            "posterior", self.key, lambda: posterior.posteriors(self.model, self.codes)
        )

    def beam(self, width: int) -> Viterbi:
        return self.v.memo(
            "beam", (self.key, width), lambda: decoding.beam_search(self.model, self.codes, width)
        )

    def beam_on(self, page: str) -> int | None:
        """The width of the beam that a page shows. Only the Viterbi page has one."""
        width = self.v.view.beam
        return width if page in ("", "viterbi") and 0 < width < len(self.model.states) else None

    @property
    def solvers(self) -> Solvers:
        return Solvers(
            lambda *_: self.best, lambda *_: self.posterior, lambda _m, _c, k: self.beam(k)
        )

    @property
    def impossibility(self) -> InputError | None:
        step = self.posterior.dies_at
        return None if step is None else failure(self.model, self.codes, step)

    def span(self) -> Span:
        """As much of the sequence as a chart can show, with a control for where that begins."""
        first, length = 0, len(self.codes)
        # Paths that jump between dozens of states fill a long chart with ink.
        size = _CHART_STEPS if len(self.model.states) <= _FEW_STATES else _CROWDED_CHART_STEPS
        if length > size:
            label = self.v.t("common.from_step", count=size, length=length)
            last = length - size + 1
            first = (
                controls.amount(self.v.view, "first_time", label, 1, last, step=size, width=420) - 1
            )
        return Span(self.model, self.codes, range(first, min(length, first + size)))


def model_of(v: Visitor) -> HMM:
    """The model, or the error that it raises."""
    draft = v.draft
    return _remembered(
        v, "model", (draft.tables, draft.states, draft.symbols, draft.partial), draft.model
    )


def sequences_of(v: Visitor) -> tuple[list[Ints], list[Ints] | None]:
    """All the sequences and their true states, encoded, or the error that they raise."""
    draft = v.draft

    def encode() -> tuple[list[Ints], list[Ints] | None]:
        sequences, paths = observed(draft, limits.OBSERVATIONS)
        true_paths = encoded(paths, draft.states, "state") if paths else None
        return encoded(sequences, draft.symbols), true_paths

    key = (draft.sequences, draft.true_states, draft.unread, draft.states, draft.symbols)
    return _remembered(v, "sequences", key, encode)


def chosen_index(v: Visitor) -> int:
    index = v.view.sequence - 1
    return index if 0 <= index < len(v.draft.sequences) else 0


def current_of(v: Visitor) -> Current:
    model, (sequences, paths), index = model_of(v), sequences_of(v), chosen_index(v)
    if not sequences:
        raise InputError("no_observations")
    return Current(v, model, sequences[index], paths[index] if paths else None)


def require_current(v: Visitor, possible: bool = False) -> Current:
    """The current problem. If there is none, or none with a path, the page ends with why."""
    try:
        current = current_of(v)
    except InputError as error:
        refuse(v, error)
    if possible and (impossible := current.impossibility):
        refuse(v, impossible)
    return current


def refuse(v: Visitor, error: InputError) -> NoReturn:
    remedies.explain(v, error)
    raise PageEnded


def _remembered(v: Visitor, name: str, key: object, compute: Callable[[], T]) -> T:
    def outcome() -> T | InputError:
        try:
            return compute()
        except InputError as error:
            return error

    if isinstance(result := v.memo(name, key, outcome), InputError):
        raise result.with_traceback(None)
    return result
