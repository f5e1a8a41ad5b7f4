"""The Viterbi algorithm, told step by step."""

import math
from functools import partial

import numpy as np

from ..analysis.paths import share
from ..analysis.survivors import lost_at, survivors_of
from ..engine.viterbi import Viterbi
from ..explain.derivation import Lines
from ..explain.viterbi import delta_lines, termination
from ..language.messages import path_text
from ..language.numbers import count, log_percent
from . import pruning
from .scene import Scene
from .script import Situation
from .trellis import Trellis

PARTS = ("initialise", "recurse", "terminate", "trace")
_BACK_TRACE = "i*_{t} = ψ_{t+1}(i*_{t+1})"


class ViterbiStory:
    """`result` is the run to show. It differs from `exact` only under a beam."""

    def __init__(
        self, trellis: Trellis, result: Viterbi, exact: Viterbi, log_likelihood: float
    ) -> None:
        self.trellis, self.script, self.tr = trellis, trellis.script, trellis.script.tr
        self.result, self.exact, self.log_likelihood = result, exact, log_likelihood
        self.length, self.lost = len(result.observed), lost_at(result, exact)
        self.ends = trellis.reaches_end and result.dies_at in (None, self.length)
        self.star = "*" if self.lost is None else ""  # a beam that lost the best path has no P*
        self.times = trellis.new_board(f"P{self.star}" if self.ends else None)
        self.survivors = survivors_of(result, self.times)
        self.dropped = ~self.survivors.standing & (result.log_delta[self.times] > -np.inf)

    def tell(self) -> Scene:
        script, result, times = self.script, self.result, self.times
        path = result.path if result.dies_at is None else None
        script.prune(self.survivors, path if path is None else path[times], self.dropped)
        self.fill()
        if path is not None:
            if self.ends:
                self.terminate()
            self.trace()
        rule = _BACK_TRACE if path is not None else ""
        script.once("done", self.conclusion(), times.start, -1, *self.totals(), rule=rule)
        return self.trellis.scene(self.answer(), path)

    def fill(self) -> None:
        script, trellis = self.script, self.trellis
        columns = delta_lines(self.result, trellis.times)
        script.part = "recurse" if trellis.times.start else "initialise"
        paths = count(self.length * math.log(len(trellis.model.states)))
        trellis.introduce(self.tr("viterbi.intro", paths=paths), columns)
        if trellis.times.start:
            script.draw(columns[0])
        else:
            script.tell(columns[0], partial(trellis.first_column, columns[0]), self.drop)
        script.part = "recurse"
        close = pruning.dead_ends(script, self.survivors)

        def after_column(time: int) -> None:
            self.drop(time)
            close(time)

        for lines in columns[1:]:
            script.tell(lines, partial(self.node, lines), after_column)

    def node(self, lines: Lines, node: Situation) -> list[int]:
        script = self.script
        if not node.terms:
            line = f"{script.scale.name(lines.quantity)} = ‹value›"
            return [script.template("settle", script.say("trellis.unreachable"), line)]
        say = script.say("viterbi.emit" if node.is_alive else "viterbi.killed", "product")
        pointer = f"ψ_{{‹t›}}(‹i›) = {'‹j›' if node.is_alive else '—'}"
        return [
            *pruning.contest(script, "viterbi", node, "judge", "max = ‹combined›  (j = ‹j›)"),
            script.template("settle", say, script.settled(lines), pointer),
        ]

    def drop(self, time: int) -> None:
        if self.result.beam and (dropped := self.dropped[time - self.times.start]).any():
            states = [self.trellis.model.states[i] for i in np.flatnonzero(dropped)]
            say = self.tr("beam.drop", states=states)
            if time == self.lost:
                say = self.tr("beam.drop_best", states=states, state=self.exact.states[time])
            self.script.once("drop", say, time)

    def terminate(self) -> None:
        script = self.script
        script.part = "terminate"

        def story(node: Situation) -> list[int]:
            finish = "viterbi.finish_with_end" if self.trellis.model.has_end else "viterbi.finish"
            last = (
                "beam.last"
                if not self.star
                else "viterbi.last_tie"
                if node.is_tied
                else "viterbi.last"
            )
            lines, ask = (self.totals()[0], "i*_{‹t−1›} = ‹j›"), self.tr("practice.last")
            return [
                script.template("offer", self.tr(finish)),
                script.template("settle", script.say(last), *lines, traces=1, ask=ask),
            ]

        script.tell(termination(self.result, f"P{self.star}"), story)

    def trace(self) -> None:
        script, path, last = self.script, self.result.path[self.times].tolist(), self.times[-1]
        script.part = "trace"
        if not self.ends:
            rejoin = script.template(
                "trace", script.say("viterbi.rejoin"), rule=_BACK_TRACE, traces=0
            )
            script.step(rejoin, last, path[-1])
        say, ask = script.say("viterbi.trace"), script.say("practice.predecessor")
        line = "i*_{‹t›} = ψ_{‹t+1›}(‹k›) = ‹i›"
        template = script.template("trace", say, line, rule=_BACK_TRACE, traces=0, ask=ask)
        for time, state in zip(self.times[-2::-1], path[-2::-1], strict=True):
            script.step(template, time, state)

    def totals(self) -> list[str]:
        if self.result.dies_at is not None:
            return []
        name, value = self.script.scale.name, self.script.scale.value
        score = f"{name('P*')} = {name('P(I*, O)')}" if self.star else name("P(I, O)")
        return [
            f"{score} = {value(self.result.log_probability)}",
            f"{name('P(O)')} = {value(self.log_likelihood)}",
        ]

    def conclusion(self) -> str:
        result, exact = self.result, self.exact
        if exact.dies_at is not None:
            return exact.model.impossible(exact.observed, exact.dies_at).message(self.tr)
        if result.dies_at is not None:
            return self.tr("beam.dead_end")
        key = "viterbi.done" if self.star else "beam.done"
        return self.tr(key, path=path_text(result.states), share=self.share())

    def share(self) -> str:
        return log_percent(share(self.result.log_probability, self.log_likelihood))

    def answer(self) -> list[str]:
        result, exact, tr, scale = self.result, self.exact, self.tr, self.script.scale
        if result.dies_at is not None:
            parts = [self.conclusion()]
        else:
            path = f"I{self.star} = {path_text(result.states)}"
            parts = [path, self.totals()[0], tr("viterbi.share", share=self.share())]
            if not result.is_unique:
                parts.append(tr("viterbi.tied"))
        if self.lost is not None:
            best = f"{scale.name('P*')} = {scale.value(exact.log_probability)}"
            where = {"time": self.lost + 1, "state": exact.states[self.lost]}
            parts.append(tr("beam.lost", path=path_text(exact.states), score=best, **where))
        elif result.beam and result.dies_at is None:
            parts.append(tr("beam.kept"))
        return parts
