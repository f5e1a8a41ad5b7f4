"""What the scenes of an HMM share: the window of time steps, its layers, and the model's tables."""

from dataclasses import dataclass

import numpy as np

from ..engine.arrays import Ints, Observed
from ..engine.logspace import log
from ..engine.model import HMM, Table
from ..explain.derivation import Factor, Lines, Parameters
from .scene import Layer, ModelTable, Overview, Scene
from .script import Script, Situation

_STRIP_BINS = 400
_SHORTEST_STRIP = 13
_MOST_SYMBOLS = 12


@dataclass(frozen=True, eq=False)
class Trellis:
    script: Script
    model: HMM
    observed: Observed
    times: range

    @property
    def reaches_end(self) -> bool:
        return self.times.stop == len(self.observed)

    def layers(self, times: range) -> list[Layer]:
        labels = self.model.family.labels(self.observed[times.start : times.stop])
        return [Layer(label=label) for label in labels]

    def terminal(self, side: str, name: str) -> Layer:
        """The layer of one node in which all paths "start" or "end"."""
        return Layer(label=name, title=self.script.tr(f"common.{side}"), names=[name])

    def new_board(self, result: str | None) -> range:
        """A board that fills from the left, up to a node for the `result`. Returns its times."""
        times = range(max(0, self.times.start - 1), self.times.stop)
        ending = [] if result is None else [self.terminal("end", result)]
        self.script.new_board([*self.layers(times), *ending], self.model.states, times.start)
        return times

    def introduce(self, sentence: str, columns: list[Lines]) -> None:
        script, first = self.script, self.times.start
        sentence = script.tr("trellis.resume", time=first) if first else sentence
        script.once(
            "intro", sentence, script.board["origin"], rule=script.notation.rule(columns[-1])
        )

    def first_column(self, lines: Lines, node: Situation) -> list[int]:
        """δ and α begin alike, with π times the first emission."""
        say = self.script.say("trellis.first" if node.is_alive else "trellis.first_zero", "product")
        return [self.script.template("settle", say, self.script.settled(lines))]

    def scene(self, answer: list[str], path: Ints | None) -> Scene:
        scene = self.script.scene(answer, len(self.model.states))
        scene["tables"] = self._tables()
        if len(self.observed) >= _SHORTEST_STRIP:
            scene["overview"] = self._overview(path)
        return scene

    def _tables(self) -> dict[Table, ModelTable]:
        """One row a state, so π stands upright."""
        model, n = self.model, len(self.model.states)
        symbols = list(range(len(model.symbols)))
        if len(symbols) > _MOST_SYMBOLS:
            shown = self.observed[self.times.start : self.times.stop + 1]
            symbols = np.unique(model.family.columns(shown)).tolist()
        exits = [*(f"→{j + 1}" for j in range(n)), self.script.tr("common.end")]
        moves = list(range(model.exits.shape[1]))
        return {
            "start": self._table("start", "π", [""], [0]),
            "transition": self._table("transition", "A", exits[: len(moves)], moves),
            "emission": self._table("emission", "B", [model.symbols[k] for k in symbols], symbols),
        }

    def _table(self, table: Table, title: str, heads: list[str], keys: list[int]) -> ModelTable:
        states, columns = np.arange(len(self.model.states))[:, None], np.array([keys])
        place = (columns, states) if table == "start" else (states, columns)
        factor = Factor(title, log(self.model.table(table)[place]), Parameters(table, *place))
        texts = self.script.notation.factor(factor)
        cells = [texts[k : k + len(keys)] for k in range(0, len(texts), len(keys))]
        return ModelTable(
            title=self.script.scale.name(title), columns=heads, keys=keys, cells=cells
        )

    def _overview(self, path: Ints | None) -> Overview:
        first, stop, length = self.times.start, self.times.stop, len(self.observed)
        bins: list[int] = []
        if path is not None:
            n, count = len(self.model.states), min(_STRIP_BINS, length)
            votes = np.bincount(np.arange(length) * count // length * n + path, minlength=count * n)
            bins = votes.reshape(count, n).argmax(axis=1).tolist()
        caption = self.script.tr("trellis.window", first=first + 1, last=stop, length=length)
        return Overview(bins=bins, first=first, stop=stop, length=length, caption=caption)
