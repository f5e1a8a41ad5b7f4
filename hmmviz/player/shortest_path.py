"""The shortest path through columns of nodes, told step by step."""

from collections.abc import Sequence
from functools import cache

from ..analysis.survivors import survivors_of_graph
from ..engine.model import HMM
from ..engine.shortest_path import ShortestPath
from ..explain.notation import Notation
from ..explain.shortest_path import distance_lines
from ..language.messages import Translator, path_text
from ..language.numbers import Distances
from . import pruning
from .scene import Layer, Scene
from .script import Script, Situation

_LETTERS = "ABCDFGHIJKLMNOPQRTUVWXYZ"  # S and E are taken


def node_names(sizes: Sequence[int]) -> list[list[str]]:
    """S, then A1 … A3, B1 … for columns of these sizes, then E."""
    columns = [[f"{_LETTERS[k]}{i + 1}" for i in range(size)] for k, size in enumerate(sizes)]
    return [["S"], *columns, ["E"]]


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
    layers = [Layer(label="", title="", names=column) for column in names]
    for k, symbol in enumerate(symbols, 1):
        layers[k] = Layer(label=symbol, title=f"t = {k}", names=names[k])
    script.new_board(layers, None, 0)
    survivors, (start, *columns) = survivors_of_graph(result), distance_lines(result)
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
    script.part = "trace"
    script.once("trace", tr("graph.arrived"), last, 0, rule=rule, traces=0)
    ask = script.say("practice.predecessor")
    back = script.template("trace", script.say("graph.trace"), rule=rule, traces=0, ask=ask)
    for layer in reversed(range(last)):
        script.step(back, layer, int(result.path[layer]))
    route = path_text([column[i] for column, i in zip(names, result.path, strict=True)])
    length = scale.length(result.cost)
    script.once("done", tr("graph.done", path=route, length=length), 0, rule=rule)
    tied = [] if result.is_unique else [tr("viterbi.tied")]
    answer = [route, tr("graph.length", length=length), *tied]
    return script.scene(answer, len(names[1]) if symbols else 0)
