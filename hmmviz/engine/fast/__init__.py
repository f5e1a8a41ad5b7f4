"""The same results sooner. Each algorithm makes one call here, and None tells it to do the work.

Short sequences always get None, so they really run the code that reads like the book.
"""

from collections.abc import Sequence

from ..arrays import Floats, Ints
from ..emissions import Evidence
from ..model import HMM
from ..sequences import Sequences
from . import maxima
from .passes import Passes, SequenceTables
from .semirings import MAX_PLUS

LONGEST_BY_THE_BOOK = 12
# Models are trained together until their arrays outgrow the processor's cache.
_BATCH_ENTRIES = 250_000

__all__ = [
    "SequenceTables",
    "back_trace",
    "batch_size",
    "expected_use",
    "forward_backward",
    "viterbi",
]


def viterbi(
    model: HMM, evidence: Evidence, best_step: maxima.BestStep
) -> tuple[Floats, Ints, Floats] | None:
    if len(evidence) <= LONGEST_BY_THE_BOOK or len(model.states) > MAX_PLUS.most_states:
        return None
    return maxima.columns(model, evidence, best_step)


def back_trace(psi: Ints, last: int) -> Ints | None:
    return None if len(psi) <= LONGEST_BY_THE_BOOK else maxima.back_trace(psi, last)


def forward_backward(model: HMM, evidence: Evidence) -> SequenceTables | None:
    if len(evidence) <= LONGEST_BY_THE_BOOK:
        return None
    return SequenceTables(Passes([model], [evidence], Sequences([evidence.index])), evidence)


def expected_use(
    models: Sequence[HMM], sequences: Sequences
) -> list[tuple[Floats, Floats, float]] | None:
    if len(sequences.joined) <= LONGEST_BY_THE_BOOK:
        return None
    evidence = [model.evidence(sequences.joined) for model in models]
    return Passes(models, evidence, sequences).expected_use()


def batch_size(model: HMM, sequences: Sequences) -> int:
    """How many models like this one to give `expected_use` at a time."""
    return max(1, _BATCH_ENTRIES // (model.transition.size * len(sequences.joined)))
