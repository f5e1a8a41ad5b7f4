"""The forward and backward algorithms, and γ, told step by step."""

from collections.abc import Sequence
from functools import partial

from ..engine.forward_backward import Posteriors
from ..explain import forward_backward as derive
from ..explain.derivation import Lines
from ..language.numbers import log_percent
from .scene import Scene
from .script import Situation
from .trellis import Trellis

PARTS = ("forward", "backward", "gamma")


class PosteriorStory:
    def __init__(self, trellis: Trellis, result: Posteriors) -> None:
        self.trellis, self.script, self.tr = trellis, trellis.script, trellis.script.tr
        self.result, self.length = result, len(result.observed)

    def tell(self, parts: Sequence[str]) -> Scene:
        for part in parts:
            self.script.part = part
            {"forward": self.forward, "backward": self.backward, "gamma": self.gamma}[part]()
        path = self.result.path if self.result.dies_at is None else None
        return self.trellis.scene([self.answer()], path)

    def answer(self) -> str:
        result, scale = self.result, self.script.scale
        if result.dies_at is not None:
            return result.model.impossible(result.observed, result.dies_at).message(self.tr)
        return f"{scale.name('P(O)')} = {scale.value(result.log_likelihood)}"

    def forward(self) -> None:
        trellis, script, result = self.trellis, self.script, self.result
        ends = trellis.reaches_end and result.dies_at is None
        trellis.new_board("P(O)" if ends else None)
        columns = derive.alpha_lines(result, trellis.times)
        trellis.introduce(self.tr("forward.intro"), columns)
        if trellis.times.start:
            script.draw(columns[0])
        else:
            script.tell(columns[0], partial(trellis.first_column, columns[0]))
        for lines in columns[1:]:
            script.tell(lines, partial(self.forward_node, lines))
        if ends:
            self.conclude(derive.forward_total(result), "forward.total")
        elif result.dies_at is not None:
            script.once("done", self.answer(), trellis.times[-1])

    def forward_node(self, lines: Lines, node: Situation) -> list[int]:
        script = self.script
        if not node.terms:
            return [
                script.template("settle", script.say("trellis.unreachable"), script.settled(lines))
            ]
        total = f"{script.scale.name('Σ')} = ‹combined›"
        return [
            script.template("offer", script.say("forward.offer")),
            script.template("judge", script.say("forward.sum", "sum"), total),
            script.template("settle", script.say("forward.emit", "product"), script.settled(lines)),
        ]

    def backward(self) -> None:
        trellis, script, first = self.trellis, self.script, self.trellis.times.start
        given, *rest = derive.beta_lines(self.result, trellis.times)
        total, last = derive.backward_total(self.result), given.times.start
        starts = [] if first else [trellis.terminal("start", "P(O)")]
        layers = [*starts, *trellis.layers(range(first, last + 1))]
        script.new_board(layers, trellis.model.states, first - len(starts), direction=-1)
        script.draw(given)
        key = "backward.intro_with_end" if trellis.model.has_end else "backward.intro"
        say = self.tr(key) if last == self.length - 1 else self.tr("backward.resume", time=last + 1)
        script.once("intro", say, last, 0, rule=script.notation.rule([*rest, total][0]))
        for lines in rest:
            script.tell(lines, partial(self.backward_node, lines))
        if starts:
            self.conclude(total, "backward.total")

    def backward_node(self, lines: Lines, node: Situation) -> list[int]:
        script, name = self.script, self.script.scale.name
        line = f"{name(lines.quantity)} = {name('Σ')} = ‹value›"
        if not node.terms:
            return [script.template("settle", script.say("backward.dead_end"), line)]
        return [
            script.template("offer", script.say("backward.offer")),
            script.template("settle", script.say("backward.sum", "sum"), line),
        ]

    def gamma(self) -> None:
        trellis, script, scale, times = (
            self.trellis,
            self.script,
            self.script.scale,
            self.trellis.times,
        )
        # One more column on each side holds the far ends of the edges that fan out.
        drawn = range(max(0, times.start - 1), min(self.length, times.stop + 1))
        script.new_board(trellis.layers(drawn), trellis.model.states, drawn.start)
        lines = derive.gamma_lines(self.result, drawn)
        script.draw(lines, notes=list(map(log_percent, lines.values.ravel().tolist())))
        script.once("intro", self.tr("gamma.intro"), drawn.start, rule=script.notation.rule(lines))
        joint = scale.formula(*(factor.formula for factor in lines.outside[:-1]))
        divided = scale.quotient("‹combined›", scale.value(self.result.log_likelihood))
        arithmetic = (
            f"{joint} = ‹product› = ‹combined›",
            f"{scale.name(lines.quantity)} = {divided} = ‹value›",
        )
        template = script.template("settle", script.say("gamma.node"), *arithmetic, fans=True)
        for time in times:
            for state in range(len(trellis.model.states)):
                script.step(template, time, state)

    def conclude(self, lines: Lines, key: str) -> None:
        template = self.script.template("settle", self.script.say(key, "sum"), self.answer())
        self.script.tell(lines, lambda node: [template])
