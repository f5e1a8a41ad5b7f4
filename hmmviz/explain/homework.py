"""A task as blanks to fill in: each one's answer, its help, and the mistakes that it can show."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..analysis.solved import Solved
from ..engine.arrays import Floats
from ..engine.counts import tally
from ..engine.errors import InputError
from ..engine.logspace import is_best, log
from ..engine.sequences import Sequences
from ..engine.training import Settings, maximise
from . import filtering, forward_backward, viterbi
from .derivation import Lines
from .equations import division_sides, equations
from .mistakes import Known, mistaken, with_results
from .notation import Notation, in_letters
from .training import Division, baum_welch_update, sum_formula

TASKS = ("viterbi", "forward", "backward", "forward-backward", "filtering", "baum-welch")
MOST_STEPS, MOST_STATES, _MOST_BLANKS = 12, 8, 400


class Place(NamedTuple):
    """A blank. A parameter has its table's name, its column as `time`, and its row as `state`."""

    table: str
    time: int
    state: int


Value = float | tuple[int, ...]  # a number, or the states that would be right


class Blank(NamedTuple):
    value: Value
    name: str
    rule: str
    work: str
    answer: str


class Outcome(NamedTuple):
    """What a blank would be, given some earlier entries."""

    value: Value
    sources: list[Place]
    mistakes: Sequence[tuple[str, Value]]


class Homework:
    def __init__(self, solved: Solved, task: str, notation: Notation) -> None:
        self.model, self.observed, self.task = solved.model, solved.observed, task
        self.solved, self.notation = solved, notation
        self.length, self.n = len(self.observed), len(self.model.states)
        size = self.length * self.n * (self.n + 3 if task == "baum-welch" else 3)
        if self.length > MOST_STEPS or self.n > MOST_STATES or size > _MOST_BLANKS:
            raise InputError("too_long_to_practise", limit=MOST_STEPS, number=MOST_STATES)
        if solved.impossibility is not None:
            raise solved.impossibility
        if task == "baum-welch" and self.model.rescaled() is not self.model:
            self.solved = Solved(self.model.rescaled(), self.observed)
            self.model, self.notation = self.solved.model, Notation(notation.scale)

    @cached_property
    def lines(self) -> list[tuple[str, Lines]]:
        """Each derivation with the table that it fills, after those that it rests on."""
        times, posterior, task = range(self.length), self.solved.posterior, self.task
        if task == "viterbi":
            best = self.solved.best
            return [
                *(("δ", x) for x in viterbi.delta_lines(best, times)),
                ("P", viterbi.termination(best)),
            ]
        if task == "filtering":
            stages = filtering.updates(posterior, times)
            return [pair for update in stages for pair in zip("pwf", update, strict=True)]
        alpha = [("α", lines) for lines in forward_backward.alpha_lines(posterior, times)]
        beta = [("β", lines) for lines in forward_backward.beta_lines(posterior, times)]
        if task == "backward":
            return [*beta, ("P", forward_backward.backward_total(posterior))]
        found = [*alpha, ("P", forward_backward.forward_total(posterior))]
        if task != "forward":
            found += [*beta, ("γ", forward_backward.gamma_lines(posterior, times))]
        if task == "baum-welch" and self.length > 1:
            found += [(f"ξ{j}", forward_backward.xi_lines(posterior, j)) for j in range(self.n)]
        return found

    @cached_property
    def divisions(self) -> list[Division]:
        if self.task != "baum-welch":
            return []
        return list(baum_welch_update(self.model, [self.solved.posterior], Settings()))

    def blanks(self) -> dict[Place, Blank]:
        found, notation = {}, self.notation
        for table, lines in self.lines:
            rule = (
                notation.rule(lines)
                if lines.inside or lines.outside
                else in_letters("β_{T}(i) = 1")
            )
            for time, i, (name, *work, answer) in equations(lines, notation):
                value = float(np.exp(lines.values[time - lines.times.start, i]))
                # Of a product's sides, the last has the numbers. Of a sum's, the first has.
                numbers = work[0 if lines.inside else -1] if work else ""
                numbers = "" if len(work) == 1 and lines.operation == "product" else numbers
                found[_place(table, time, i)] = Blank(value, name, rule, numbers, answer)
        for division in self.divisions:
            name, *work, answer = division_sides(division, self.model, notation.scale.digits)
            total = "Σ γ" if division.parameter.table != "start" else "1"
            rule = f"{name} = {sum_formula(division.parameter, self.model)} / {total}"
            found[_of_parameter(division)] = Blank(
                division.value, name, rule, "".join(work[:1]), answer
            )
        return found | (dict(self._choices(found)) if self.task == "viterbi" else {})

    def outcomes(self, entries: Mapping[Place, float]) -> dict[Place, Outcome]:
        """What follows from these entries, and from the true values where there are none."""
        known, found = self._known(entries), {}
        evidence = self.model.evidence(self.observed)[:]
        for table, true_lines in self.lines:
            lines = with_results(true_lines, known)
            versions = [("", lines), *mistaken(lines, self.model, evidence)]
            with np.errstate(invalid="ignore", over="ignore"):
                results = [np.exp(version.result()) for _, version in versions]
            for (row, i), _ in np.ndenumerate(lines.values):
                values = [
                    (code, float(r[row, i])) for (code, _), r in zip(versions, results, strict=True)
                ]
                sources = list(self._sources(lines, true_lines, row, i))
                found[_place(table, lines.times[row], i)] = Outcome(
                    values[0][1], sources, values[1:]
                )
                if lines.operation == "max":
                    picks = [
                        (code, _winners(v, row, i)) for code, v in versions if v.operation == "max"
                    ]
                    place = (
                        Place("ψ", lines.times[row], i)
                        if table == "δ"
                        else Place("I", self.length - 1, 0)
                    )
                    found[place] = Outcome(picks[0][1], sources, picks[1:])
        if self.task == "viterbi":
            found |= self._traced(entries, known["δ"], found)
        return found | dict(self._updated(known))

    def _choices(self, numbers: Mapping[Place, Blank]) -> Iterator[tuple[Place, Blank]]:
        """ψ, and the path. Where there is a tie, every state of it is right."""
        best, names = self.solved.best, self.model.states

        def blank(states: tuple[int, ...], name: str, rule: str, work: str) -> Blank:
            return Blank(states, name, rule, work, " / ".join(names[k] for k in states))

        for table, lines in self.lines[1:]:
            for (row, i), value in np.ndenumerate(lines.values):
                time, rule = lines.times[row], f"arg max_{{j}} [{self.notation.term(lines)}]"
                work = "arg " + numbers[_place(table, time, i)].work.partition("｝")[0] + "｝"
                if table == "P":
                    states, name = _winners(lines, row, i), f"i*_{{{time}}}"
                    yield Place("I", time - 1, 0), blank(states, name, f"{name} = {rule}", work)
                elif value > -np.inf:
                    name, rule = f"ψ_{{{time + 1}}}({i + 1})", in_letters(f"ψ_{{t}}(i) = {rule}")
                    yield Place("ψ", time, i), blank(_winners(lines, row, i), name, rule, work)
        winners = best.winners(range(1, self.length))
        for time in reversed(range(self.length - 1)):
            states = tuple(np.flatnonzero(winners[time, list(states)].any(axis=0)).tolist())
            work = f"ψ_{{{time + 2}}}({best.path[time + 1] + 1})"
            rule = "i*_{t} = ψ_{t+1}(i*_{t+1})"
            yield Place("I", time, 0), blank(states, f"i*_{{{time + 1}}}", rule, work)

    def _known(self, entries: Mapping[Place, float]) -> dict[str, Floats]:
        known = {table: np.full((self.length, self.n), np.nan) for table, _ in self.lines}
        known["P"] = np.full((1, 1), np.nan)
        for (table, time, state), value in entries.items():
            if table in known and value >= 0:
                known[table][time, state] = log(np.array(value))
        return known

    def _sources(self, lines: Lines, true_lines: Lines, row: int, i: int) -> Iterator[Place]:
        """The earlier blanks that bear on one line. In a maximum, only a winner does."""
        states: list[int] = list(range(self.n))
        if lines.operation == "max":
            states = [*_winners(lines, row, i), *_winners(true_lines, row, i)]
        for factor in (*lines.inside, *lines.outside):
            if factor.time is not None and factor.parameters is None:
                is_all = factor.is_neighbour or (
                    lines.outside[-1:] and lines.outside[-1].formula[0] == "Σ"
                )
                for state in states if is_all else [i if factor.state is None else factor.state]:
                    yield _place(factor.formula[0], factor.time + row, state)

    def _traced(
        self, entries: Mapping[Place, float], delta: Floats, found: Mapping[Place, Outcome]
    ) -> dict[Place, Outcome]:
        """Each state of the path, from the entry after it and that entry's ψ."""
        best, traced = self.solved.best, {}
        maxima = is_best(np.where(np.isnan(delta), best.log_delta, delta), axis=1)
        for time in range(self.length - 1):
            onward = Place("I", time + 1, 0)
            pointer = Place("ψ", time + 1, int(entries.get(onward, best.path[time + 1])))
            value = (int(entries[pointer]),) if pointer in entries else found[pointer].value
            mistakes: list[tuple[str, Value]] = [
                ("column_maxima", tuple(np.flatnonzero(maxima[time]).tolist()))
            ]
            traced[Place("I", time, 0)] = Outcome(value, [onward, pointer], mistakes)
        return traced

    def _updated(self, known: Known) -> Iterator[tuple[Place, Outcome]]:
        """The new parameters, by the engine's own M-step on her γ and ξ."""
        if not self.divisions:
            return
        posterior, model, n = self.solved.posterior, self.model, self.n
        gamma = np.where(np.isnan(known["γ"]), posterior.gamma, np.exp(known["γ"]))
        xi = posterior.xis(0, self.length)
        for j in range(n if self.length > 1 else 0):
            xi[..., j] = np.where(np.isnan(given := known[f"ξ{j}"][:-1]), xi[..., j], np.exp(given))
        updated = maximise(
            model, tally(model, Sequences([self.observed]), gamma, xi.sum(axis=0)), (), 0
        )
        for division in self.divisions:
            table, row, column = division.parameter
            tables, states, mistakes = ["γ"], [row], [("not_divided", division.counted)]
            if table == "start":
                states = list(range(n))
            elif table == "transition" and column < n:
                tables = [f"ξ{j}" for j in range(n)]
                mistakes.append(("by_columns", float(updated.transition[column, row])))
                if (visits := float(gamma[:, row].sum())) and not model.has_end:
                    mistakes.append(("last_step_counted", division.counted / visits))
            sources = [Place(k, t, i) for k in tables for t in range(self.length) for i in states]
            yield (
                _of_parameter(division),
                Outcome(updated.value(division.parameter), sources, [*mistakes]),
            )


def _place(table: str, time: int, state: int) -> Place:
    return Place("P", 0, 0) if table == "P" else Place(table, time, state)


def _of_parameter(division: Division) -> Place:
    table, row, column = division.parameter
    return Place(table, column, row)


def _winners(lines: Lines, row: int, i: int) -> tuple[int, ...]:
    return tuple(np.flatnonzero(is_best(lines.terms[row, i])).tolist())
