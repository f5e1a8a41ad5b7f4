"""What each chart and view shows, against the books, enumeration, hand arithmetic and hmmlearn.

Pages are opened by their addresses, and hmmviz supplies no expected value.
"""

import base64
import html
import itertools
import json
import math
import re
import zlib
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM

import hmmviz
from tests.oracles import TEXTBOOK, Exact
from tests.player.reading import gamma_in, table_in


def exact(start, transition, emission, observed):
    """A problem from rows of tenths, one digit a cell, with a for ten."""

    def rows(text):
        return [[Fraction(int(digit, 11), 10) for digit in row] for row in text.split()]

    return Exact(rows(start)[0], rows(transition), rows(emission), None, list(map(int, observed)))


BOXES = exact("244", "523 352 235", "55 46 73", "010")  # Li Hang's, the opening example
BOX_NAMES = ["box1", "box2", "box3"]
# No symmetry, so that a transposed table or a shifted column shows.
SMALL = exact("64", "73 28", "541 136", "0012221002")
# With one symbol each decoder always gives the same path, and here no two give the same.
BLIND = exact("640", "154 433 091", "a a a", "0000")
BLIND_PATHS = {
    "Viterbi": "ACBA",
    "Approximate (posterior)": "ABBB",
    "Largest δ": "ABBA",
    "Greedy": "ABAB",
}
EISNER = TEXTBOOK["eisner-ice-cream"]


# Problems as links


def pack(document):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(document).encode())).decode()


def tables_of(problem):
    names = ("start", "transition", "emission")
    return {name: np.array(getattr(problem, name), float).tolist() for name in names}


def link(problem, **fields):
    """The states are A, B, C and the symbols x, y, z."""
    n, m = np.shape(problem.emission)
    names = {"states": list("ABC"[:n]), "symbols": list("xyz"[:m])}
    sequences = [["xyz"[k] for k in problem.observed]]
    return pack({"format": 1, **names, **tables_of(problem), "sequences": sequences, **fields})


# Answers by enumeration


def indices(path):
    return ["ABC".index(state) for state in path]


def likelihood(problem):
    return sum(chance for _, chance in problem.ranked())


def marginal(problem, *times):
    """The distribution of the states at these times, given all the observations."""
    table = np.zeros([len(problem.start)] * len(times))
    for path, chance in problem.ranked():
        table[tuple(path[t] for t in times)] += float(chance)
    return table / table.sum()


def gamma_of(problem):
    return np.array([marginal(problem, t) for t in range(len(problem.observed))])


def counts_of(problem, weighted_paths):
    """How often each entry of π, A and B is used."""
    n, m = np.shape(problem.emission)
    start, moves, emitted = np.zeros((1, n)), np.zeros((n, n)), np.zeros((n, m))
    for path, weight in weighted_paths:
        start[0, path[0]] += weight
        for move in itertools.pairwise(path):
            moves[move] += weight
        for pair in zip(path, problem.observed, strict=True):
            emitted[pair] += weight
    return start, moves, emitted


def expected_counts(problem):
    ranked = problem.ranked()
    total = sum(chance for _, chance in ranked)
    return counts_of(problem, [(path, float(chance / total)) for path, chance in ranked])


def divided(problem, counts):
    start, moves, emitted = (table / table.sum(axis=1, keepdims=True) for table in counts)
    return Exact(start[0].tolist(), moves.tolist(), emitted.tolist(), None, problem.observed)


def baum_welch(problem, iterations):
    models = [problem]
    for _ in range(iterations):
        models.append(divided(problem, expected_counts(models[-1])))
    return models


def heights(models):
    return [math.log(likelihood(model)) for model in models]


def rows_of(problem):
    return [problem.start], problem.transition, problem.emission


# Reading what is shown


def value(text):
    plain = text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    plain = html.unescape(plain).lstrip("<> ").replace("∞", "inf")
    return float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)


def assert_close(found, expected, rtol=1e-6, atol=1e-7):
    found, expected = np.array(found, float), np.array(expected, float)
    assert found.shape == expected.shape
    np.testing.assert_allclose(found, expected, rtol=rtol, atol=atol)


def assert_reads(texts, expected, places=None):
    """The texts are these numbers, to so many decimals or else to four significant digits."""
    rtol, atol = (5.1e-4, 0) if places is None else (0, 0.51 * 10**-places)
    if any(html.unescape(text)[0] in "<>" for text in np.ravel(texts)):
        atol *= 2  # "<0.001" stands for what would round to 0
    assert_close(np.vectorize(value)(texts), expected, rtol, atol)


def said(page, sentence):
    """What stands in the place of each {} of a sentence on the page."""
    found = re.search(re.escape(sentence).replace(r"\{\}", r"(\S+)") + "(?: |$)", page.text)
    assert found, page.text
    return found.groups()


def row_names(figure):
    """From the top down, which must be the order of the data."""
    axis = figure.layout.yaxis
    assert axis.range[0] > axis.range[1]
    assert list(axis.tickvals) == list(range(len(axis.ticktext)))
    return list(axis.ticktext)


def column_names(figure):
    axis = figure.layout.xaxis
    assert axis.range[0] < axis.range[1]
    assert list(axis.tickvals) == list(figure.data[0].x or range(len(axis.ticktext)))
    return list(axis.ticktext)


def named(figure, name):
    (trace,) = (trace for trace in figure.data if trace.name == name)
    return trace


def assert_line(trace, x, y):
    assert list(trace.x) == list(x)
    assert_close(trace.y, y)


def assert_over_time(figure, states, shades, numbers, places=None, first=1):
    """A heatmap with states down and time across, given T × N tables."""
    cells = figure.data[0]
    assert row_names(figure) == list(states)
    assert list(cells.x) == list(range(first, first + len(shades)))
    assert tuple(figure.layout.xaxis.range) == (first - 0.5, first + len(shades) - 0.5)
    assert_close(cells.z, np.transpose(shades))
    assert_reads(cells.text, np.transpose(numbers), places)
    assert cells.zmin <= np.min(cells.z) and np.max(cells.z) <= cells.zmax + 1e-6


def assert_heatmap(figure, rows, columns, expected):
    cells = figure.data[0]
    assert (row_names(figure), column_names(figure)) == (list(rows), list(columns))
    assert (cells.zmin, cells.zmax) == (0, 1)
    assert_close(cells.z, expected)
    assert_reads(cells.text, expected, 3)


def assert_shaded(heatmap, states, table, first=1):
    """One of the player's heatmaps: a shade is a share of its column, in fortieths."""
    assert heatmap.states == list(states)
    assert heatmap.times == range(first, first + len(table))
    assert_close(heatmap.shades, table / np.sum(table, axis=1, keepdims=True), atol=0.51 / 200)


def bands(figure, states):
    """The states in each row of coloured cells. Colours, labels and hover texts must agree."""
    *_, cells = figure.select_traces({"type": "heatmap"})
    rows = [[None if np.isnan(k) else states[int(k)] for k in row] for row in cells.z]
    assert [[text or None for text in row] for row in cells.text] == rows
    assert (cells.zmin, cells.zmax) == (-0.5, len(states) - 0.5)
    for labels in figure.select_traces({"mode": "text"}):
        assert len(labels.text) == np.isfinite(cells.z).sum()
        for x, y, text in zip(labels.x, labels.y, labels.text, strict=True):
            state = rows[y][cells.x.index(x)]
            assert text in (state, str(states.index(state) + 1))
    return dict(zip(row_names(figure), rows, strict=False))


def assert_frame(page, iteration, expected, field="values", places=4):
    """π, A and B in the training player."""
    scene = page.training
    for name, rows in zip(("start", "transition", "emission"), expected, strict=True):
        assert_reads(table_in(scene, scene["frames"][iteration], name, field), rows, places)


def assert_divisions(page, iteration, counts):
    totals = [table.sum(axis=1, keepdims=True) + 0 * table for table in counts]
    assert_frame(page, iteration, counts, "counted", 3)
    assert_frame(page, iteration, totals, "totals", 3)
    assert_frame(page, iteration, map(np.divide, counts, totals), "updated")


# Viterbi

BOOKS = {
    "lihang-boxes": BOX_NAMES,
    "eisner-ice-cream": ["C", "H"],  # end probabilities and ties
    "janet": ["NNP", "MD", "VB", "JJ", "NN", "RB", "DT"],  # zeros and tiny numbers
}


@pytest.mark.parametrize("name", BOOKS)
def test_delta_and_psi(visit, name):
    page, book, states = visit("viterbi", example=name), TEXTBOOK[name], BOOKS[name]
    delta = page.heatmap("δ")
    assert_shaded(delta, states, book["delta"])
    assert delta.psi == book["psi"]
    assert delta.path == book["viterbi_path"]
    assert_reads(page.nodes()[:-1], book["delta"])
    assert page.nodes(field="pointer")[1] == [
        source and states.index(source) for source in book["psi"][1]
    ]
    best = math.exp(book["viterbi_log_probability"])
    assert_reads([page.headline[1].split()[-1], *page.nodes()[-1]], [best, best])
    assert_reads(page.headline[2].split()[0], best / float(book["likelihood"]), 3)


def test_the_opening_example_reads_as_in_the_book(visit):
    page = visit("viterbi")
    assert page.headline == ["I* = box3 → box3 → box3", "P* = 0.0147", "11.3% of P(O)"]
    assert [column[1] for column in page.nodes()[:-1]] == ["0.16", "0.0504", "0.01008"]
    assert page.heatmap("δ").symbols == ["red", "white", "red"]


@pytest.mark.parametrize(
    ("numbers", "log", "name"), [("ln", np.log, "ln"), ("log2", np.log2, "log₂")]
)
def test_logs_change_the_numbers_and_not_the_shades(visit, numbers, log, name):
    page, delta = visit("viterbi", numbers=numbers), TEXTBOOK["lihang-boxes"]["delta"]
    assert_shaded(page.heatmap("δ"), BOX_NAMES, delta)
    assert page.headline[1].startswith(f"{name} P*")
    assert_reads(page.nodes()[:-1], log(delta), 4)
    assert_reads(page.headline[1].split()[-1], log(0.0147), 4)


def test_a_beam(visit):
    page = visit("viterbi", example="greedy-misses", beam="1")
    # Only A goes on: to A by 0.9 × 0.3, and to B by 0.1 × 0.8.
    delta = [[0.24, 0.16], [0.24 * 0.27, 0.24 * 0.08], [0.0648 * 0.27, 0.0648 * 0.08]]
    assert_shaded(page.heatmap("δ"), "AB", delta)
    assert page.heatmap("δ").psi == [[None, None], ["A", "A"], ["A", "A"]]
    assert page.heatmap("δ").path == ["A", "A", "A"]
    assert_reads(page.nodes()[:-1], delta)
    assert page.headline[:3] == ["I = A → A → A", "P(I, O) = 0.017496", "14% of P(O)"]
    assert "at t = 1, in B: B → B → B, with P* = 0.082944" in page.headline[3]


# Forward-backward


@pytest.mark.parametrize("name", BOOKS)
def test_alpha_beta_and_gamma(visit, name):
    book, states = TEXTBOOK[name], BOOKS[name]
    page = visit("forward_backward", example=name)
    for letter, table in zip("αβγ", ("alpha", "beta", "gamma"), strict=True):
        assert_shaded(page.heatmap(letter), states, book[table])
    assert_reads(page.nodes(0)[:-1], book["alpha"])
    assert_reads(page.nodes(1)[1 : len(book["beta"]) + 1], book["beta"])
    assert_reads(page.nodes(2), book["gamma"])
    totals = [page.headline[0].removeprefix("P(O) = "), *page.nodes(0)[-1], *page.nodes(1)[0]]
    assert_reads(totals, [float(book["likelihood"])] * 3)


def test_alpha_and_beta_in_logs(visit):
    page, book = visit("forward_backward", numbers="ln"), TEXTBOOK["lihang-boxes"]
    assert_shaded(page.heatmap("α"), BOX_NAMES, book["alpha"])
    assert_shaded(page.heatmap("β"), BOX_NAMES, book["beta"])
    assert_reads(page.nodes(0)[:-1], np.log(book["alpha"]), 4)
    assert_reads(page.nodes(1)[1:], np.log(book["beta"]), 4)


@pytest.mark.parametrize("t", [1, 2])
def test_xi(visit, t):
    figure = visit("forward_backward", chart="xi", xi=str(t)).figures["xi"]
    assert_heatmap(figure, BOX_NAMES, BOX_NAMES, marginal(BOXES, t - 1, t))
    assert figure.layout.yaxis.title.text == f"t = {t}"
    assert figure.layout.xaxis.title.text == f"t = {t + 1}"


def test_filtering_and_smoothing(visit):
    figure = visit("forward_backward", chart="beliefs", state="1").figures["beliefs"]
    filtered = [marginal(replace(BOXES, observed=BOXES.observed[: t + 1]), t)[1] for t in range(3)]
    assert_line(named(figure, "Filtered: given observations 1 to t"), [1, 2, 3], filtered)
    assert_line(named(figure, "Smoothed, γ: given all of them"), [1, 2, 3], gamma_of(BOXES)[:, 1])


def test_the_forecast(visit):
    page = visit("forward_backward", m=link(SMALL), chart="forecast", ahead="4")
    now, moves = marginal(SMALL, 9), np.array(SMALL.transition, float)
    states = np.array([now @ np.linalg.matrix_power(moves, k) for k in range(1, 5)])
    for name, chances in zip("AB", states.T, strict=True):
        assert_line(named(page.figures["forecast"], name), range(11, 15), chances)
    symbols = states @ np.array(SMALL.emission, float)
    assert_heatmap(page.figures["forecast.symbols"], "xyz", ["11", "12", "13", "14"], symbols.T)


# A long sequence, against hmmlearn

DIE = ["fair", "loaded"]
DIE_EMISSION = [[1 / 6] * 6, [7 / 12] + [1 / 12] * 5]
DIE_TRANSITION = [[0.9, 0.1], [0.05, 0.95]]


def reference(start, transition, emission, iterations=1):
    model = CategoricalHMM(2, n_features=6, init_params="", n_iter=iterations, tol=-math.inf)
    model.startprob_, model.transmat_ = np.array(start), np.array(transition)
    model.emissionprob_ = np.array(emission)
    return model


TRUE_DIE = reference([0.9, 0.1], DIE_TRANSITION, DIE_EMISSION)
ROLLS = np.array([[int(face) - 1] for face in hmmviz.example("loaded-die").sequences[0]])


def test_a_later_window_of_a_long_sequence(visit):
    rolls = np.vstack([ROLLS, ROLLS[::-1], ROLLS])
    tables = {"start": [0.9, 0.1], "transition": DIE_TRANSITION, "emission": DIE_EMISSION}
    names = {
        "states": DIE,
        "symbols": list("123456"),
        "sequences": [[str(k + 1) for (k,) in rolls]],
    }
    later = {"m": pack({"format": 1, **tables, **names}), "from": "401"}
    # A picture holds 1,000 steps, and the neighbours that their edges reach.
    page, gamma = visit("forward_backward", **later), TRUE_DIE.predict_proba(rolls)
    assert_shaded(page.heatmap("γ"), DIE, gamma[399:1401], first=400)
    assert_reads(page.nodes(2), gamma[400:700])
    delta = visit("viterbi", **later).heatmap("δ")
    assert delta.times == range(400, 1401)
    assert delta.path == [DIE[k] for k in TRUE_DIE.predict(rolls)[399:1400]]


def test_long_paths_are_compared_as_bands(visit):
    figure = visit("compare", example="loaded-die").figures["decodings"]
    gamma, best = TRUE_DIE.predict_proba(ROLLS), TRUE_DIE.predict(ROLLS)
    assert row_names(figure) == ["Viterbi", "Approximate (posterior)", "γ(fair)", "γ(loaded)"]
    assert figure.data[0].y0 == 2
    assert_close(figure.data[0].z, gamma.T)
    assert bands(figure, DIE) == {
        "Viterbi": [DIE[k] for k in best],
        "Approximate (posterior)": [DIE[k] for k in gamma.argmax(axis=1)],
    }
    assert_close(named(figure, "They differ").x, np.flatnonzero(best != gamma.argmax(axis=1)) + 1)


# Compare


def test_two_decoders(visit):
    page, book = visit("compare", example="impossible-posterior"), TEXTBOOK["impossible-posterior"]
    figure = page.figures["decodings"]
    assert_over_time(figure, "ABC", book["gamma"], book["gamma"])
    notes = {(note.x, note.y): note.text for note in figure.layout.annotations}
    assert_reads([[notes[t, i] for i in range(3)] for t in (1, 2, 3)], book["gamma"])
    for name, path in (("Viterbi", "viterbi_path"), ("Approximate (posterior)", "posterior_path")):
        assert list(named(figure, name).x) == [1, 2, 3]
        assert [round(y) for y in named(figure, name).y] == indices(book[path])
    assert list(named(figure, "They differ").x) == [2]
    cross = named(figure, "Transition of probability 0")
    assert list(cross.x) == [1.5] and 0 < cross.y[0] < 1
    assert [row[:3] for row in page.tables[0][:3]] == [
        ["", "Path", "P(I, O)"],
        ["Viterbi", "B → C → A", "0.01323"],
        ["Approximate (posterior)", "B → A → A", "0"],
    ]
    assert "The paths differ at t = 2." in page.text
    assert "at t = 2 it moves from B to A, which has probability 0" in page.text


def test_all_decoders(visit):
    page = visit("compare", m=link(BLIND, true_states=[list("ABAC")]), compare="decoders")
    paths = {**BLIND_PATHS, "True states": "ABAC"}
    assert bands(page.figures["decoders"], "ABC") == {name: list(p) for name, p in paths.items()}
    ((heads, *rows),) = page.tables
    assert heads == ["", "Path", "P(I, O)", "States expected right, of 4", "Really right"]
    names, _, chances, expected, right = zip(*rows, strict=True)
    assert list(names) == list(paths)
    gamma = gamma_of(BLIND)
    assert_reads(chances, [BLIND.probability(indices(path)) for path in paths.values()])
    assert_reads(expected, [gamma[range(4), indices(path)].sum() for path in paths.values()], 3)
    assert right == ("25%", "50%", "50%", "75%", "100%")
    verdict = (
        "from {}; the most states expected right, from {}; the most states really right, from {}."
    )
    assert verdict.format("Viterbi", "Approximate (posterior)", "Greedy") in page.text


def test_an_impossible_step_is_crossed_in_its_own_band(visit):
    figure = visit("compare", example="impossible-posterior", compare="decoders").figures[
        "decoders"
    ]
    (crosses,) = figure.select_traces(
        lambda trace: trace.type == "scatter" and trace.marker.symbol == "x"
    )
    # The largest δ gives B, B, A, and B never moves to A.
    places = [(x, row_names(figure)[y]) for x, y in zip(crosses.x, crosses.y, strict=True)]
    assert places == [(1.5, "Approximate (posterior)"), (2.5, "Largest δ")]


def test_ranked_paths(visit):
    page, ranked = visit("compare", compare="paths", ranked="4", rank="2"), BOXES.ranked()[:4]
    shares = [chance / likelihood(BOXES) for _, chance in ranked]
    shares.append(1 - sum(shares))
    paths = [[BOX_NAMES[k] for k in path] for path, _ in ranked]
    labels = [f"#{rank}  {' → '.join(path)}" for rank, path in enumerate(paths, 1)]
    assert row_names(page.figures["ranked"]) == [*labels, "All the others"]
    (bars,) = page.figures["ranked"].data
    assert (bars.orientation, list(bars.y)) == ("h", [0, 1, 2, 3, 4])
    assert_close(bars.x, shares)
    assert_reads(bars.text, shares, 3)
    first, chosen, third, fourth, rest = bars.marker.color
    assert first == third == fourth and len({first, chosen, rest}) == 3
    assert bands(page.figures["mine"], BOX_NAMES) == {"Viterbi": paths[0], "#2": paths[1]}
    assert "Possible paths: 27. Together they have P(O) = 0.130218." in page.text
    assert "#2 has P(I, O) = 0.01008, and the best path has 0.0147." in page.text


def test_my_path(visit):
    page = visit("compare", compare="paths", path="3 1 2")
    assert bands(page.figures["mine"], BOX_NAMES) == {
        "My path": ["box3", "box1", "box2"],
        "Viterbi": ["box3", "box3", "box3"],
    }
    assert page.tables[0] == [
        ["t", "State", "π or a", "b", "Product so far", "Best path so far"],
        ["1", "box3", "0.4 | π(box3)", "0.7 | box3: red", "0.28", "0.28 | box3"],
        ["2", "box1 ≠", "0.2 | box3 → box1", "0.5 | box1: white", "0.028", "0.042 | box3"],
        ["3", "box2 ≠", "0.2 | box1 → box2", "0.4 | box2: red", "0.00224", "0.0147 | box3"],
    ]
    assert "P(I, O) = 0.00224, and the best path has 0.0147." in page.text
    assert (
        "At t = 2–3 it leaves the best path, which divides its probability by 6.5625" in page.text
    )


def test_a_long_path_tells_of_all_its_detours_and_reaches_its_last_row(visit):
    long = link(replace(BOXES, observed=[0] * 400))
    page = visit("compare", m=long, compare="paths", path="3 1 " * 200, **{"from": "200"})
    assert "the 6 costliest of its 200 detours" in page.text
    assert page.tables[0][-1][0] == "400"


def test_a_path_by_numbers_where_a_state_is_named_by_a_digit(visit):
    numbers = "1 " * 18 + "2 " + "3 " * 7
    page = visit("compare", example="splice-site", compare="paths", path=numbers)
    assert "No path is more probable" in page.text


def test_tipping_points_tell_of_a_tie(visit):
    assert "there is a tie" in visit("compare", example="tie", compare="tipping").text
    assert "there is a tie" not in visit("compare", compare="tipping").text


def test_tipping_points(visit):
    # With p = a(B → A), BB has 0.2 (1 − p) and BA has 0.36 p. AA, with 0.0972, never leads.
    problem = exact("28", "64 37", "91 55", "00")
    page = visit("compare", m=link(problem), compare="tipping", row="1", column="0")
    turn = 0.2 / (0.2 + 0.36)
    bars, now = page.figures["tipping"].data
    assert_close(bars.base, [0, turn])
    assert_close(bars.x, [turn, 1 - turn])
    assert (list(now.x), list(now.text)) == ([0.3], ["now 0.3"])
    assert page.figures["tipping"].layout.xaxis.title.text == "a(B → A)"
    assert bands(page.figures["tipping.paths"], "AB") == {
        "#1: 0 – 0.3571": ["B", "B"],
        "#2: 0.3571 – 1": ["B", "A"],
    }
    summary = (
        "has {} ranges. The current value lies in {}, whose path stays the best from {} to {}."
    )
    assert said(page, summary) == ("2", "#1", "0", "0.3571")


def assert_spread(page, paths, count):
    """The accuracies of these fixed paths over samples of BLIND."""
    *boxes, means = page.figures["spread"].data
    assert row_names(page.figures["spread"]) == list(paths)
    assert [box.y0 for box in boxes] == list(means.y) == list(range(len(paths)))
    guesses, found = np.array(list(map(indices, paths.values()))), np.array([b.x for b in boxes])
    truths, chances = zip(*BLIND.ranked(), strict=True)
    possible = np.array([(guesses == truth).mean(axis=1) for truth in truths])
    # Whatever was drawn, one true path must explain every row at once.
    assert found.shape == (len(paths), count)
    assert set(map(tuple, found.T)) <= set(map(tuple, possible))
    # Four standard errors, as an accuracy's deviation is at most 0.3 here.
    assert_close(means.x, np.array(chances, float) @ possible, atol=1.2 / math.sqrt(count))
    assert_close(means.x, found.mean(axis=1))
    heads, *rows = page.tables[-1]
    assert [row[0] for row in rows] == list(paths)
    summaries = {
        "Mean": found.mean(axis=1),
        "Lowest": found.min(axis=1),
        "Highest": found.max(axis=1),
        "Whole paths right": (found == 1).mean(axis=1),
    }
    assert_reads([row[1:] for row in rows], np.transpose([summaries[h] for h in heads[1:]]), 3)
    assert f"Over {count} samples" in page.text
    return found


def test_many_samples(visit):
    page = visit("compare", m=link(BLIND), trials="200").press("trials.run")
    assert_spread(page, {**BLIND_PATHS, "Commonest state": "BBBB"}, 200)
    assert page.tables[-1][0][1:] == ["Mean", "Lowest", "Highest", "Whole paths right"]


# Train


@pytest.fixture(scope="module")
def models():
    return baum_welch(SMALL, 3)


@pytest.fixture
def trained(visit):
    """Opens three iterations from SMALL."""
    return lambda **query: visit("train", **{"m": link(SMALL), "limit": "3", **query})


def test_a_small_problem_opens_trained(trained, models):
    page = trained()
    assert_line(page.figures["curve"].data[0], range(4), heights(models))
    for k, (model, frame) in enumerate(zip(models, page.frames, strict=True)):
        assert_frame(page, k, rows_of(model))
        assert_close(gamma_in(page.training, frame), gamma_of(model), atol=5.1e-4)
        assert_reads([frame["headline"][1].split()[-1]], heights([model]), 4)
    assert_divisions(page, 1, expected_counts(models[1]))


def test_the_result_of_eisners_lesson(visit):
    page, book = visit("train", example="eisner-ice-cream", limit="10"), EISNER["baum_welch"]
    (curve,) = page.figures["curve"].data
    assert_line(curve, range(11), book["log_likelihoods"])
    exits = np.column_stack([book["transition"], book["end"]])
    assert_frame(page, 10, ([book["start"]], exits, book["emission"]))
    assert (
        page.frames[10]["say"]
        == "Not converged by iteration 10: ln P(O) went from −41.5378 to −35.3343."
    )


@pytest.mark.parametrize("order", [[0, 1], [1, 0]], ids=["in order", "swapped"])
def test_the_learned_die_is_matched_to_the_true_one(trained, tmp_path, order):
    guess = {
        "start": np.array([0.5, 0.5]),
        "transition": np.array([[0.8, 0.2], [0.3, 0.7]]),
        "emission": np.array([[0.2, 0.1, 0.2, 0.1, 0.2, 0.2], [0.5, 0.1, 0.1, 0.1, 0.1, 0.1]]),
    }
    learned = reference(*guess.values(), iterations=3).fit(ROLLS)
    guess["transition"] = guess["transition"][:, order]
    hmmviz.save(hmmviz.example("loaded-die"), tmp_path / "die.json")
    document = json.loads((tmp_path / "die.json").read_text("utf-8"))
    m = pack(document | {"training_start": {k: rows[order].tolist() for k, rows in guess.items()}})

    page = trained(m=m)
    curve = page.figures["curve"]
    assert_line(
        named(curve, "Start 1"), range(4), [*learned.monitor_.history, learned.score(ROLLS)]
    )
    assert_line(named(curve, "True model"), [0, 3], [TRUE_DIE.score(ROLLS)] * 2)
    assert_frame(page, 3, ([learned.startprob_], learned.transmat_, learned.emissionprob_))
    assert ("were matched to the true ones" in page.text) == (order == [1, 0])
    errors = abs(
        np.hstack([learned.transmat_ - DIE_TRANSITION, learned.emissionprob_ - DIE_EMISSION])
    )
    assert_reads(said(page, "A and B are within {} of the true values."), [errors.max()], 3)

    cell, small_print = page.tables[1][1][2].split(" | ")
    assert_reads(cell, learned.transmat_[0, 1], 4)
    assert small_print == "true 0.1"
    truth = [DIE.index(state) for state in document["true_states"][0]]
    right = said(page, "Viterbi gets {} of the training data's true states right.")
    assert_reads(right, [np.mean(learned.predict(ROLLS) == truth)], 3)


@pytest.mark.parametrize(
    ("last_fifth", "best", "verdict"),
    [([0, 2], 3, "no sign of overfitting"), ([1, 1], 0, "fits best at iteration 0.")],
)
def test_held_out_data(trained, last_fifth, best, verdict):
    kept = replace(SMALL, observed=SMALL.observed[:8])
    m = link(replace(SMALL, observed=kept.observed + last_fifth))
    page, models = trained(m=m, hold_out="1"), baum_welch(kept, 3)
    held_out = np.array(heights(replace(each, observed=last_fifth) for each in models)) / 2
    figure = page.figures["held_out"]
    assert_line(named(figure, "Training data"), range(4), np.array(heights(models)) / 8)
    assert_line(named(figure, "Held-out data"), range(4), held_out)
    assert held_out.argmax() == best and verdict in page.text


def test_restarts(trained):
    # Identical states can only learn the frequencies, where others learn to alternate for sure.
    flat = exact("55", "55 55", "73 73", "01010101")
    page = trained(m=link(flat), starts="4", limit="200")
    curves = page.figures["curve"].data
    stuck, *others = (named(page.figures["curve"], f"Start {k}") for k in range(1, 5))
    assert_close(stuck.y[:2], [4 * math.log(0.7 * 0.3), 8 * math.log(0.5)])
    assert_close([trace.y[-1] for trace in others], [0, 0, 0], atol=1e-3)
    assert len({trace.y[0] for trace in others}) == 3 and curves[0] in others
    assert all(list(trace.x) == list(range(len(trace.y))) for trace in curves)
    assert (
        "Of 4 finished starts, 3 reached the best height found. Different heights: 2." in page.text
    )
    assert "The first start is the one chosen above, and the others are random." in page.text
    assert page.run(learn__run=0).frames[-1]["headline"][1] == "ln P(O) = −5.5452"


def test_other_methods(trained):
    m = link(SMALL, true_states=[list("AABBBBAAAB")])
    page, hard = trained(m=m, method="viterbi"), SMALL
    for k in range(len(page.frames) - 1):
        counts = counts_of(SMALL, [(hard.ranked()[0][0], 1)])
        assert_divisions(page, k, counts)
        hard = divided(SMALL, counts)
    assert_frame(page, -1, rows_of(hard))
    page = trained(m=m, method="counting")
    assert_divisions(page, 0, counts_of(SMALL, [(indices("AABBBBAAAB"), 1)]))


def test_decoding_fresh_data(trained):
    # With every table held, the learned model is the guess, whose π gives it paths of its own.
    guess = replace(BLIND, start=[0, 0.2, 0.8])
    page = trained(
        m=link(BLIND, training_start=tables_of(guess)),
        **{"data": "sample", "data_length": "5", "start": "typed", "test_length": "4"},
        **dict.fromkeys(("hold_pi", "hold_a", "hold_b"), "1"),
    ).press("fresh")
    paths = {
        "Learned model · Viterbi": "CBCB",
        "True model · Viterbi": BLIND_PATHS["Viterbi"],
        "Learned model · Approximate (posterior)": "CBBB",
        "True model · Approximate (posterior)": BLIND_PATHS["Approximate (posterior)"],
        "Commonest state": "BBBB",
    }
    assert_spread(page, paths, 150)


# Model


def test_the_diagram(visit):
    problem = exact("730", "154 028 901", "91 a0 28", "0")
    states = visit("model", m=link(problem)).generator["states"]
    arrows = {state["name"] + to: text for state in states for _, to, text, _ in state["moves"]}
    assert arrows == {
        "AA": "0.1",
        "AB": "0.5",
        "AC": "0.4",
        "BB": "0.2",
        "BC": "0.8",
        "CA": "0.9",
        "CC": "0.1",
    }
    assert [state["start"] for state in states] == ["0.7", "0.3", "0"]
    assert [state["emissions"] for state in states] == [
        [[0, "x", "0.9", 900], [1, "y", "0.1", 100]],
        [[0, "x", "1", 1000]],
        [[0, "x", "0.2", 200], [1, "y", "0.8", 800]],
    ]


def test_the_diagram_shows_end_probabilities(visit):
    m = link(exact("64", "72 25", "a a", "0"), end=[0.1, 0.3])
    assert [state["end"] for state in visit("model", m=m).generator["states"]] == ["0.1", "0.3"]


# Shortest path


def test_the_shortest_path(visit):
    # Through A1 B1: 1 + 7 + 2. Through A1 B2: 1 + 4 + 6. Through A2 B1: 3 + 2 + 2.
    graph = [[[1, 3]], [[7, 4], [2, None]], [[2], [6]]]
    page = visit("shortest_path", m=link(SMALL, graph=graph))
    assert page.headline == ["S → A2 → B1 → E", "length 7"]
    assert page.nodes() == [["0"], ["1", "3"], ["5", "5"], ["7"]]
    assert "This took 5 additions. Trying all 3 routes would take 6." in page.text
    assert "gives S → A1 → B2 → E, of length 11, against the best, 7." in page.text


def test_the_hmm_as_a_graph(visit):
    page = visit("shortest_path", graph="hmm")
    assert page.headline == ["S → box3 → box3 → box3 → E", "length 4.22"]
    assert_reads(page.nodes()[1:-1], -np.log(TEXTBOOK["lihang-boxes"]["delta"]), 3)
    assert "This took 21 additions. Trying all 27 routes would take 81." in page.text
    greedy = said(page, "gives S → box3 → box2 → box2 → E, of length {}, against the best, {}.")
    assert_reads(greedy, -np.log([0.01008, 0.0147]), 3)
    assert "exp(−4.22) ≈ 0.0147." in page.text
