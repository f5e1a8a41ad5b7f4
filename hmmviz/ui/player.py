"""The player on a page, and the same scene as an offline file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..charts.heatmaps import Span
from ..engine.shortest_path import ShortestPath, shortest_path
from ..export import html
from ..language.numbers import LENGTHS, SCALES, Scale
from ..player.scene import Scene, as_json
from ..player.shortest_path import graph_scene
from ..player.stories import IN_FILE, ON_PAGE, Budget, Telling, hmm_as_graph, hmm_scene
from ..problem.examples import GRAPH
from ..problem.graphs import distances
from . import controls
from .components import mount
from .current import Current, chosen_index, current_of
from .editor.graph import names_of_graph
from .visitor import Visitor

_THREE_PASSES = Budget(2_600, 120)  # α, β and γ share one scene, so its window is shorter


def choose_numbers(visitor: Visitor) -> Scale:
    choices = {key: visitor.tr(f"numbers.{key}") for key in SCALES}
    return SCALES[controls.segments(visitor.view, "numbers", visitor.tr("numbers.label"), choices)]


def show_hmm(current: Current, algorithm: str) -> None:
    visitor, shown = current.visitor, telling(current, algorithm)
    typed, subject = visitor.draft.tables, (algorithm, chosen_index(visitor), shown.first)
    _mount(
        visitor,
        subject,
        (current.key, shown, typed),
        lambda: hmm_scene(current.solved, shown, typed),
    )


def show_graph(visitor: Visitor) -> None:
    _mount(visitor, ("graph",), (visitor.draft.graph, visitor.tr), lambda: _graph_scene(visitor))


def graph_of(visitor: Visitor) -> ShortestPath:
    return shortest_path(distances(visitor.draft.graph or GRAPH))


def span(current: Current, algorithm: str, dies_at: int | None = None) -> Span:
    """The time steps that the player draws, for the charts under it."""
    times = telling(current, algorithm).window(current.solved, dies_at)
    return Span(current.model, current.observed, times)


def offline_file(visitor: Visitor, page: str) -> Callable[[], str]:
    """What makes the file for this page. Raises now if it could not be made."""
    if page == "shortest-path" and not visitor.view.hmm_as_graph:
        return partial(html.page, _graph_scene(visitor), visitor.tr("page.shortest_path"))
    current, typed, title = current_of(visitor), visitor.draft.tables, visitor.draft.title
    algorithm = page if page in ("forward-backward", "shortest-path") else "viterbi"
    shown = replace(telling(current, algorithm), budget=IN_FILE)
    if page == "shortest-path":
        hmm_as_graph(current.solved, shown)
    return lambda: html.page(hmm_scene(current.solved, shown, typed), title or "hmmviz")


def telling(current: Current, algorithm: str) -> Telling:
    view, language = current.visitor.view, current.visitor.tr.language
    if algorithm == "shortest-path":
        return Telling(algorithm, language)
    first = max(0, view.first_time - 1)
    budget = _THREE_PASSES if algorithm == "forward-backward" else ON_PAGE
    return Telling(algorithm, language, view.numbers, current.beam_on(algorithm), first, budget)


def _graph_scene(visitor: Visitor) -> Scene:
    return graph_scene(graph_of(visitor), names_of_graph(visitor.draft), visitor.tr, LENGTHS)


def _mount(
    visitor: Visitor, subject: tuple[object, ...], key: object, scene: Callable[[], Scene]
) -> None:
    identity = repr((visitor.generation, *subject))
    body = visitor.memo("scene", (subject, key), lambda: as_json(scene()))
    mount("player", "player", identity.encode() + b"\n" + body)
