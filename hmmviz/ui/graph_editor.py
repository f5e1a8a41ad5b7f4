"""The shortest-path page's graph: its column sizes, its distances, and random ones."""

from dataclasses import replace

from ..engine.graph import random_costs
from ..examples import GRAPH
from ..formats import graphs
from ..formats.cells import grid_text
from ..formats.draft import Draft
from ..player.graph_scene import node_names
from . import controls, fields
from .markup import say
from .visitor import Visitor


def names_of_graph(draft: Draft) -> list[list[str]]:
    return node_names(graphs.sizes_of(draft.graph or GRAPH))


def show(v: Visitor) -> None:
    t, names, graph = v.t, names_of_graph(v.draft), v.draft.graph or GRAPH
    sizes = ", ".join(map(str, graphs.sizes_of(graph)))
    sections = [fields.line("TypeGraphSizes", t("graph.sizes"), sizes)]
    for layer, cells in enumerate(graph):
        title = "" if layer else t("graph.distances")
        section = fields.grid(f"graph.{layer}", title, names[layer], names[layer + 1], cells)
        section["action"] = {"kind": "TypeDistance", "layer": layer}
        section["wrong"] = [f"{i},{j}" for i, j in graphs.unreadable(cells)]
        sections.append(section)
    fields.show(v, "editor.graph", sections)
    with controls.toolbar():
        controls.amount(v.view, "graph_seed", t("common.seed"), 0, 999_999, width=90)
        controls.button(t("graph.random"), "graph.random", lambda: _randomise(v))
    say(t("graph.model_below"), "faint")


def _randomise(v: Visitor) -> None:
    """The seed's graph, or the next seed's if that one is already on the screen."""
    sizes = graphs.sizes_of(v.draft.graph or GRAPH)
    for seed in (v.view.graph_seed, v.view.graph_seed + 1):
        graph = tuple(grid_text(table.tolist()) for table in random_costs(sizes, seed))
        if graph != v.draft.graph:
            break
    v.view.graph_seed = seed
    v.edit(replace(v.draft, graph=graph))
