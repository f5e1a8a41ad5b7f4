"""What the scenes of an HMM share: boards over a window of time, and the model's tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..engine.arrays import Floats, Ints, Observed
from ..engine.logspace import log
from ..engine.model import HMM, Table
from ..explain.derivation import Factor, Lines, Parameters
from ..language.names import brief_names
from .scene import Layer, ModelTable, Overview, Scene, packed
from .script import Script, Situation
from .window import Window

_STRIP_BINS = 400
_SHORTEST_STRIP = 13
_MOST_SYMBOLS = 12


@dataclass(frozen=True, eq=False)
class Trellis:
    script: Script
    model: HMM
    observed: Observed
    window: Window

    @property
    def reaches_end(self) -> bool:
        return self.window.times.stop == len(self.observed)

    @property
    def from_the_left(self) -> range:
        """The window, with the column before it that its first edges come from."""
        return range(max(0, self.window.times.start - 1), self.window.times.stop)

    def new_board(
        self, letter: str, scores: Floats, times: range, result: str = "", direction: int = 1
    ) -> None:
        """A board of `scores` over `times`, filled in `direction` up to a node for any `result`."""
        script, starts, rows = self.script, int(bool(result) and direction < 0), [scores]
        if result:
            alone = np.where(np.arange(scores.shape[1]), -np.inf, 0)[None]
            rows.insert(1 - starts, alone)
        board = script.new_board(np.concatenate(rows), times.start - starts, direction)
        board.update({"letter": letter, "first": times.start, "stop": times.stop})
        if result:
            side = script.tr("common.start" if starts else "common.end")
            board["layers"][0 if starts else len(times)] = Layer(
                label=result, title=side, names=[result]
            )
        board["allowed"] = packed(self.model.transition > 0)
        if self.window.glance is None:
            shown = self.observed[times.start : times.stop]
            board["rows"], board["brief"] = list(self.model.states), brief_names(self.model.states)
            board["labels"] = self.model.family.labels(shown)
            board["emitted"] = packed(self.model.family.columns(shown))
        elif numbered := self.window.within(self.window.glance.numbered):
            rest = scores[numbered.start - times.start : numbered.stop - times.start]
            script.draw(Lines(letter, numbered, "given", rest))

    def introduce(self, sentence: str, columns: Sequence[Lines]) -> None:
        script, first = self.script, self.window.times.start
        if first:
            sentence, script.board["given"] = script.tr("trellis.resume", time=first), 0
        script.once("intro", sentence, script.board["origin"], rule=self.rule(columns[-1:]))

    def rule(self, columns: Sequence[Lines]) -> str:
        return "".join(map(self.script.notation.rule, columns))

    def tell(
        self,
        columns: Sequence[Lines],
        story: Callable[[Lines, Situation], Sequence[int]],
        after_column: Callable[[int], None] = lambda time: None,
    ) -> None:
        """Go through the window: node by node in `columns`, and elsewhere column by column."""
        script, (times, detail, glance) = self.script, self.window
        direction = script.board["direction"]
        ahead, behind = (range(times.start, detail.start), range(detail.stop, times.stop))[
            ::direction
        ]
        if glance is None:
            self._pass_over(ahead[::direction], columns)
        for lines in columns:
            if lines.operation == "given":
                script.draw(lines)
            else:
                script.tell(lines, partial(story, lines), after_column)
        if glance is None:
            self._pass_over(behind[::direction], columns)

    def _pass_over(self, times: range, columns: Sequence[Lines]) -> None:
        script = self.script
        template = script.template(
            "fade", script.say("trellis.column"), rule=self.rule(columns[-1:])
        )
        for time in times:
            script.step(template, time)

    def first_column(self, lines: Lines, node: Situation) -> list[int]:
        """δ and α begin alike, with π times the first emission."""
        say = self.script.say("trellis.first" if node.is_alive else "trellis.first_zero", "product")
        return [self.script.template("settle", say, self.script.settled(lines))]

    def scene(self, path: Ints | None) -> Scene:
        scene = self.script.scene(len(self.model.states))
        if self.window.glance is None:
            scene["tables"], scene["symbols"] = self._tables(), list(self.model.symbols)
        if len(self.observed) >= _SHORTEST_STRIP:
            scene["overview"] = self._overview(path)
        return scene

    def _tables(self) -> dict[Table, ModelTable]:
        """One row a state, so π stands upright."""
        model, n = self.model, len(self.model.states)
        symbols = list(range(len(model.symbols)))
        if len(symbols) > _MOST_SYMBOLS:
            shown = self.observed[self.window.times.start : self.window.times.stop + 1]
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
        first, stop, length = self.window.times.start, self.window.times.stop, len(self.observed)
        bins: list[int] = []
        if path is not None:
            n, count = len(self.model.states), min(_STRIP_BINS, length)
            votes = np.bincount(np.arange(length) * count // length * n + path, minlength=count * n)
            bins = votes.reshape(count, n).argmax(axis=1).tolist()
        caption = self.script.tr("trellis.window", first=first + 1, last=stop, length=length)
        return Overview(bins=bins, first=first, stop=stop, length=length, caption=caption)
