"""The player on a page, and the same scene as an offline file."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..charts.heatmaps import Span
from ..engine.graph import ShortestPath, shortest_path
from ..examples import GRAPH
from ..formats.graphs import distances
from ..player import standalone
from ..player.graph_scene import graph_scene
from ..player.scene import as_json
from ..player.scenes import View, hmm_as_graph, hmm_scene
from ..player.stage import IN_FILE, ON_PAGE, window
from ..text.numbers import SCALES, Scale
from . import controls
from .components import mount
from .current import Current, chosen_index, current_of
from .graph_editor import names_of_graph
from .visitor import Visitor

_THREE_PASSES = (2_600, 120)  # α, β and γ share one scene, so its window is shorter


def choose_numbers(v: Visitor) -> Scale:
    choices = {key: v.t(f"numbers.{key}") for key in SCALES}
    return SCALES[controls.segments(v.view, "numbers", v.t("numbers.label"), choices)]


def show_hmm(current: Current, algorithm: str) -> None:
    v, view = current.v, _view(current, algorithm)
    typed = v.draft.tables

    def scene() -> dict[str, Any]:
        return hmm_scene(current.model, current.codes, view, typed, current.solvers)

    _mount(v, (algorithm, chosen_index(v), view.first), (current.key, view, typed), scene)


def show_graph(v: Visitor, result: ShortestPath) -> None:
    names = names_of_graph(v.draft)
    _mount(v, ("graph",), (v.draft.graph, v.t), lambda: graph_scene(result, names, v.t))


def graph_of(v: Visitor) -> ShortestPath:
    return shortest_path(distances(v.draft.graph or GRAPH))


def span(current: Current, algorithm: str, dies_at: int | None = None) -> Span:
    """The time steps that the player draws, for the charts under it."""
    length = len(current.codes) if dies_at is None else min(len(current.codes), dies_at + 1)
    view = _view(current, algorithm)
    times = window(length, len(current.model.states), view.first, view.budget)
    return Span(current.model, current.codes, times)


def offline_file(v: Visitor, page: str) -> Callable[[], str]:
    """What makes the file for this page. Raises now if it could not be made."""
    title = v.draft.title or "hmmviz"
    if page == "shortest-path" and not v.view.hmm_as_graph:
        result, names, t = graph_of(v), names_of_graph(v.draft), v.t
        return lambda: standalone.page(graph_scene(result, names, t), t("page.shortest_path"))
    current, typed = current_of(v), v.draft.tables
    if page == "shortest-path":
        hmm_as_graph(current.model, current.codes, IN_FILE)
    algorithm = page if page in ("forward-backward", "shortest-path") else "viterbi"
    view = replace(_view(current, algorithm), budget=IN_FILE)
    return lambda: standalone.page(
        hmm_scene(current.model, current.codes, view, typed, current.solvers), title
    )


def _view(current: Current, algorithm: str) -> View:
    v = current.v
    first = max(0, v.view.first_time - 1)
    budget = _THREE_PASSES if algorithm == "forward-backward" else ON_PAGE
    return View(algorithm, v.t.language, v.view.numbers, current.beam_on(algorithm), first, budget)


def _mount(
    v: Visitor, subject: tuple[object, ...], key: object, scene: Callable[[], dict[str, Any]]
) -> None:
    identity = repr((v.generation, *subject))
    body = v.memo("scene", (subject, key), lambda: as_json(scene()))
    mount("player", "player", identity.encode() + b"\n" + body)
