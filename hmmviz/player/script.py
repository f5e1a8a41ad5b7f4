"""A scene under construction: boards, the derivations on them, and steps in order."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypedDict, Unpack

import numpy as np

from ..analysis.survivors import Survivors
from ..engine.arrays import Bools, Floats, Ints
from ..engine.logspace import within_step
from ..explain.derivation import Factor, Lines
from ..explain.notation import Notation
from ..explain.palette import colour, ink
from ..language.messages import Translator
from .scene import Array, Board, Layer, Phase, Scene, SceneFactor, SceneLines, Template, packed

_SHADES = 40
# A message's placeholders, as the slots that the browser fills for a node.
_SLOTS = {
    name: f"‹{name}›"
    for name in (
        "state",
        "symbol",
        "next_symbol",
        "source",
        "tied",
        "count",
        "note",
        "merge",
        "onward",
    )
} | {"time": "‹t›", "next_time": "‹t+1›"}


class Extras(TypedDict, total=False):
    rule: str
    traces: int
    fans: bool
    ask: str


class Situation(NamedTuple):
    """What a node's story depends on."""

    terms: int
    """How many possible terms it has: 0, 1, or 2 for more."""
    is_tied: bool
    is_alive: bool


class Script:
    def __init__(self, notation: Notation, tr: Translator, parts: Sequence[str]) -> None:
        self.notation, self.scale, self.tr = notation, notation.scale, tr
        self._parts, self.part = list(parts), parts[0]
        self._boards: list[Board] = []
        self._templates: list[Template] = []
        self._texts: dict[str, int] = {}
        self._steps: list[int] = []
        self._details: dict[int, dict[str, str]] = {}

    @property
    def board(self) -> Board:
        return self._boards[-1]

    def new_board(
        self, layers: list[Layer], rows: Sequence[str] | None, origin: int, direction: int = 1
    ) -> None:
        """Start a fresh picture. Without `rows`, each node shows its own name."""
        height = len(rows) if rows else max(len(layer["names"]) for layer in layers)
        names = list(rows) if rows else None
        self._boards.append(
            Board(
                origin=origin,
                direction=direction,
                height=height,
                rows=names,
                layers=layers,
                lines=[],
            )
        )

    def draw(self, lines: Lines, notes: Sequence[str] = ()) -> None:
        """Put a derivation on the board. `notes` has a text for each of its lines."""
        terms = lines.terms
        fates = np.where(terms > -np.inf, b"s", np.where(lines.allowed, b"o", b"."))
        if lines.winners is not None:
            fates[terms > -np.inf] = b"c"
            fates[lines.winners] = b"t"
            fates[lines.winners & (lines.winners.cumsum(axis=2) == 1)] = b"k"
        shades = np.where(lines.values > -np.inf, np.rint(_SHADES * within_step(lines.values)), -1)
        drawn = SceneLines(
            layer=lines.times.start - self.board["origin"],
            operation=lines.operation,
            rule="" if lines.operation == "given" else self.notation.rule(lines),
            head=self.notation.term(lines),
            values=self._numbers(lines.values),
            shades=packed(shades),
            combined=self._numbers(lines.combined),
            terms=self._numbers(terms),
            fates=fates.tobytes().decode() if lines.inside else "",
            inside=list(map(self._factor, lines.inside)),
            outside=list(map(self._factor, lines.outside)),
        )
        if notes:
            drawn["notes"] = self._array(notes, lines.values.shape)
        self.board["lines"].append(drawn)

    def prune(self, survivors: Survivors, path: Ints | None, dropped: Bools | None = None) -> None:
        self.board["pruning"] = {
            "fades": packed(survivors.fades),
            "merged": packed(survivors.merged),
            "trunk": packed(survivors.trunk),
            "dropped": "" if dropped is None else packed(dropped),
        }
        if path is not None:
            self.board["path"] = packed(path)

    def say(self, key: str, in_logs: str = "") -> str:
        """A message with slots. `in_logs` adds what its "product" or "sum" means if logs show."""
        sentence = self.tr(key, **_SLOTS)
        explained = in_logs and self.scale.prefix
        return self.tr(f"trellis.log_{in_logs}", sentence=sentence) if explained else sentence

    def template(self, phase: Phase, say: str, *lines: str, **extras: Unpack[Extras]) -> int:
        board, part = len(self._boards) - 1, self._parts.index(self.part)
        template = Template(
            board=board, part=part, phase=phase, say=say, lines=list(lines), **extras
        )
        self._templates.append(template)
        return len(self._templates) - 1

    def step(self, template: int, time: int, node: int = -1) -> None:
        """A node of -1 makes it a step about the whole column."""
        self._steps += template, time - self.board["origin"], node

    def once(
        self,
        phase: Phase,
        sentence: str,
        time: int,
        node: int = -1,
        *lines: str,
        **extras: Unpack[Extras],
    ) -> None:
        """A step whose sentence is final. It goes in a slot, since it may hold users' text."""
        self._details[len(self._steps) // 3] = {"sentence": sentence}
        self.step(self.template(phase, "‹sentence›", *lines, **extras), time, node)

    def tell(
        self,
        lines: Lines,
        story: Callable[[Situation], Sequence[int]],
        after_column: Callable[[int], None] = lambda time: None,
    ) -> None:
        """Draw a derivation, and give each node the steps that `story` has for its situation."""
        self.draw(lines)
        counts = np.minimum((lines.terms > -np.inf).sum(axis=2), 2)
        ties = (
            np.zeros(counts.shape, dtype=bool)
            if lines.winners is None
            else lines.winners.sum(axis=2) > 1
        )
        situations = np.stack([counts, ties, lines.values > -np.inf], axis=2).tolist()
        templates = cache(
            lambda terms, tied, alive: story(Situation(terms, bool(tied), bool(alive)))
        )
        for time in lines.times[:: self.board["direction"]]:
            layer = time - self.board["origin"]
            for node, situation in enumerate(situations[time - lines.times.start]):
                for template in templates(*situation):
                    self._steps += template, layer, node
            after_column(time)

    def settled(self, lines: Lines) -> str:
        """The line that gives a node its value."""
        return f"{self.scale.name(lines.quantity)} = ‹product› = ‹value›"

    def scene(self, answer: Sequence[str], states: int = 0) -> Scene:
        return Scene(
            language=self.tr.language,
            labels={**self.tr.section("player"), "and": self.tr("common.and")},
            colours=[(colour(state), ink(state)) for state in range(states)],
            parts=[self.tr(f"part.{part}") for part in self._parts],
            times=self.scale.times,
            answer=list(answer),
            texts=list(self._texts),
            boards=self._boards,
            templates=self._templates,
            steps=self._steps,
            details=self._details,
        )

    def _factor(self, factor: Factor) -> SceneFactor:
        drawn = SceneFactor(texts=self._array(self.notation.factor(factor), factor.logs.shape))
        if factor.parameters is not None:
            table, rows, columns = factor.parameters
            drawn.update({"table": table, "rows": _plain(rows), "columns": _plain(columns)})
        return drawn

    def _numbers(self, logs: Floats) -> Array:
        return self._array(self.notation.values(logs), logs.shape)

    def _array(self, texts: Sequence[str], shape: tuple[int, ...]) -> Array:
        known = self._texts
        return Array(shape=shape, items=[known.setdefault(text, len(known)) for text in texts])


def _plain(numbers: Ints) -> Array:
    return Array(shape=numbers.shape, items=numbers.ravel().tolist())
