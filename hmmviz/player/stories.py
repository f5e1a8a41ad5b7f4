"""From a solved sequence to the scene of an algorithm."""

from dataclasses import dataclass, replace

from ..analysis.solved import Solved
from ..engine.errors import InputError, require_choice, require_count, require_digits
from ..engine.shortest_path import ShortestPath
from ..explain.notation import Notation
from ..language.messages import LANGUAGES, Translator
from ..language.numbers import DIGITS, NATS, SCALES, scale_of
from ..problem.draft import Tables
from . import filtering, forward_backward, viterbi
from .scene import Scene
from .script import Script
from .shortest_path import graph_scene, state_names
from .trellis import Trellis
from .window import ON_PAGE, Budget, Glance, Window, window

ALGORITHMS = ("viterbi", "forward", "backward", "forward-backward", "filtering", "shortest-path")
# Each layer of a graph has lines of its own, which cost more than a column of a trellis.
_MOST_GRAPH_LAYERS = 300


@dataclass(frozen=True)
class Telling:
    """What to show of a sequence, and how."""

    algorithm: str = "viterbi"
    language: str = "en"
    numbers: str = "probability"
    beam: int | None = None
    first: int = 0
    budget: Budget = ON_PAGE
    glance: Glance | None = None
    digits: int = DIGITS
    times: tuple[str, ...] | None = None
    """A label for each time step, such as its date."""
    truth: tuple[int, ...] | None = None
    """The true states, to lay over the best path."""

    def __post_init__(self) -> None:
        require_choice("algorithm", self.algorithm, ALGORITHMS)
        require_choice("language", self.language, LANGUAGES)
        require_choice("numbers", self.numbers, SCALES)
        require_count("first", self.first, 0)
        require_count("beam", 1 if self.beam is None else self.beam, 1)
        if self.beam is not None and self.algorithm != "viterbi":
            raise InputError("not_for_algorithm", name="beam", value=self.algorithm)
        require_digits(self.digits)
        if self.algorithm == "filtering" and self.numbers != "probability":
            raise InputError("not_for_algorithm", name="numbers", value=self.algorithm)
        if self.algorithm == "shortest-path" and (self.first or self.numbers == "log2"):
            name = "first" if self.first else 'numbers="log2"'
            raise InputError("not_for_algorithm", name=name, value=self.algorithm)

    def window(self, solved: Solved, dies_at: int | None = None) -> Window:
        length = len(solved.observed) if dies_at is None else min(dies_at + 1, len(solved.observed))
        return window(length, len(solved.model.states), self.first, self.budget, self.glance)


def hmm_scene(solved: Solved, telling: Telling, typed: Tables | None = None) -> Scene:
    tr, model, observed = Translator(telling.language), solved.model, solved.observed
    if telling.algorithm == "shortest-path":
        graph = hmm_as_graph(solved, telling)
        labels = model.family.labels(observed[: len(graph.path) - 2])
        return graph_scene(
            graph,
            state_names(model, len(labels)),
            tr,
            replace(NATS, places=telling.digits - 1),
            labels,
        )

    def trellis(parts: tuple[str, ...], dies_at: int | None) -> Trellis:
        script = Script(Notation(scale_of(telling.numbers, telling.digits), typed), tr, parts)
        return Trellis(script, model, observed, telling.window(solved, dies_at), telling.times)

    posterior = solved.posterior
    if telling.algorithm == "viterbi":
        run = solved.with_beam(telling.beam)
        shown = trellis(viterbi.PARTS, run.dies_at)
        return viterbi.ViterbiStory(shown, run, solved.best, posterior).tell(telling.truth)
    if telling.algorithm == "filtering" and posterior.dies_at is None:
        return filtering.FilteringStory(trellis(filtering.PARTS, None), posterior).tell()
    parts = (
        forward_backward.PARTS if telling.algorithm == "forward-backward" else (telling.algorithm,)
    )
    # An impossible sequence has no posteriors, so it gets the forward pass as far as it goes.
    parts = parts if posterior.dies_at is None else ("forward",)
    return forward_backward.PosteriorStory(trellis(parts, posterior.dies_at), posterior).tell(parts)


def hmm_as_graph(solved: Solved, telling: Telling) -> ShortestPath:
    """The shortest path through the trellis, or as much of it as can be drawn."""
    length, step = (
        min(_MOST_GRAPH_LAYERS, len(replace(telling, glance=None).window(solved).detail)),
        solved.best.dies_at,
    )
    finished = length == len(solved.observed)
    if step is not None and (finished or step < length):
        raise solved.model.impossible(solved.observed, step)
    return solved.as_graph(length)
