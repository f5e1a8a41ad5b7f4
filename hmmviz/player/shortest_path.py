"""The shortest path through columns of nodes, told step by step."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..analysis.survivors import survivors_of_graph
from ..engine.model import HMM
from ..engine.shortest_path import ShortestPath
from ..explain.notation import Notation
from ..explain.shortest_path import distance_lines
from ..language.messages import Translator
from ..language.names import path_text, short_path_text
from ..language.numbers import Distances
from . import pruning
from .scene import Layer, Scene
from .script import Script, Situation


def state_names(model: HMM, length: int) -> list[list[str]]:
    return [["S"], *[list(model.states)] * length, ["E"]]


def graph_scene(
    result: ShortestPath,
    names: list[list[str]],
    tr: Translator,
    scale: Distances,
    symbols: Sequence[str] = (),
) -> Scene:
    """`symbols` holds the observations where the graph is the trellis of an HMM."""
    script, last = Script(Notation(scale), tr, ("extend", "trace")), len(names) - 1
    survivors, (start, *columns) = survivors_of_graph(result), distance_lines(result)
    scores = np.full((len(names), max(map(len, names))), -np.inf)
    for layer, distances in enumerate(result.distances):
        scores[layer, : len(distances)] = -distances
    board = script.new_board(scores, 0)
    for layer, column in enumerate(names):
        label = symbols[layer - 1] if 0 < layer <= len(symbols) else ""
        board["layers"][layer] = Layer(label=label, title=label and f"t = {layer}", names=column)
    board["given"] = 0
    script.prune(survivors, result.path)
    script.draw(start)
    rule = script.notation.rule(columns[0])
    script.once("intro", tr("graph.intro"), 0, rule=rule)

    @cache
    def story(node: Situation) -> list[int]:
        if not node.terms:
            return [script.template("settle", script.say("graph.unreachable"))]
        return pruning.contest(script, "graph", node, "settle", "d = ‹value›")

    close = pruning.dead_ends(script, survivors)
    for lines in columns:
        script.tell(lines, story, close)
    length = scale.length(result.cost)
    script.reveal(tr("graph.length", length=length), tr("graph.length", length="?"))
    script.part = "trace"
    script.step(script.template("trace", tr("graph.arrived"), rule=rule, traces=0), last, 0)
    ask = script.say("practice.predecessor")
    back = script.template("trace", script.say("graph.trace"), rule=rule, traces=0, ask=ask)
    for layer in reversed(range(last)):
        script.step(back, layer, int(result.path[layer]))
    nodes = [column[i] for column, i in zip(names, result.path, strict=True)]
    route = short_path_text(nodes)
    script.once("done", tr("graph.done", path=route, length=length), 0, rule=rule)
    script.reveal(route, "S → ?", is_path=True)
    if not result.is_unique:
        script.reveal(tr("viterbi.tied"))
    scene = script.scene(len(names[1]) if symbols else 0)
    scene["paths"] = [("", path_text(nodes))]
    return scene
