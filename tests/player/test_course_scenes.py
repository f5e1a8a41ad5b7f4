"""Scenes with counts, measurements, gaps, a prior and final states."""

import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp, softmax

import hmmviz
from hmmviz.analysis.solved import Solved
from hmmviz.player.scene import as_json
from hmmviz.player.stories import ALGORITHMS, Telling, hmm_scene
from hmmviz.player.window import Budget
from tests.oracles import COURSE_PIECES, Enumerated, course_model, course_piece, log_emissions

from .reading import as_float, headline, node_values, texts, unpacked


def scene_of(problem, algorithm="viterbi", **telling):
    solved = Solved(problem.model, problem.model.family.encode(problem.sequences[0]))
    return hmm_scene(solved, Telling(algorithm, **telling))


def said(scene):
    """The sentence of each step, with its other slots left open."""
    templates = (scene["templates"][k] for k in scene["steps"][::3])
    return [
        scene["details"].get(step, {}).get("sentence", template["say"])
        for step, template in enumerate(templates)
    ]


@pytest.mark.parametrize("name", COURSE_PIECES)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_nodes_hold_the_enumerated_values(name, algorithm):
    problem = course_piece(name)
    oracle = Enumerated(problem.model, problem.sequences[0])
    scene, alpha = scene_of(problem, algorithm, digits=10), oracle.prefixes(logsumexp)
    if algorithm == "shortest-path":
        assert_allclose(as_float(headline(scene)[1].split()[-1]), -oracle.scores.max())
        return
    tables = {
        "δ": np.exp(oracle.prefixes(np.max)),
        "α": np.exp(alpha),
        "β": np.exp(oracle.log_beta),
        "γ": oracle.gamma,
        "f": softmax(alpha, axis=1),
    }
    letters = {"viterbi": "δ", "forward": "α", "backward": "β", "filtering": "f"}
    assert "".join(board["letter"] for board in scene["boards"]) == letters.get(algorithm, "αβγ")
    for k, board in enumerate(scene["boards"]):
        shown = node_values(scene, k)[-board["origin"] :][: len(alpha)]
        assert_allclose(np.vectorize(as_float)(shown), tables[board["letter"]], rtol=1e-9)


@pytest.mark.parametrize("name", COURSE_PIECES)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_window_of_every_example_is_consistent(name, algorithm):
    whole = hmmviz.example(name)
    gaps = replace(whole, sequences=[[None] * 3 + whole.sequences[0][-1:] + [None] * 5])
    for problem, language, first, budget in (
        (whole, "en", 0, Budget(300, 300, 4000)),
        (whole, "zh", 5, Budget(3, 3, 4000)),
        (gaps, "zh", 0, Budget(300, 300, 4000)),
        (gaps, "en", 2, Budget(7, 7, 1)),
    ):
        first = 0 if algorithm == "shortest-path" else first
        scene = scene_of(problem, algorithm, language=language, first=first, budget=budget)
        for template, layer, node in np.reshape(scene["steps"], (-1, 3)):
            board = scene["boards"][scene["templates"][template]["board"]]
            assert 0 <= layer < board["count"] and node < board["height"]
        assert not re.search(r"\bnan\b", as_json(scene).decode().lower())


def test_only_gaps_among_many_symbols():
    scene = scene_of(replace(hmmviz.example("bmes"), sequences=[[None] * 3]))
    assert node_values(scene)[0] == ["0.769", "0", "0", "0.231"]


def test_filtering_shows_the_prior_and_then_the_three_stages_of_cs188():
    scene = scene_of(hmmviz.example("cs188-weather"), "filtering")
    (board,) = scene["boards"]
    assert board["hasBars"] and board["layers"][0]["title"] == "t = 0"
    assert [texts(scene, lines["values"])[0] for lines in board["lines"]] == [
        ["0.8", "0.2"],
        ["0.5", "0.5"],
        ["0.4", "0.15"],
        ["0.7273", "0.2727"],
    ]
    assert [unpacked(lines["shades"]) for lines in board["lines"][1:3]] == [[100, 100], [80, 30]]


def test_a_gap_multiplies_nothing_in_and_a_last_one_predicts():
    problem = replace(hmmviz.example("cs188-weather"), sequences=[["good", None]])
    for algorithm in ("viterbi", "forward", "backward", "filtering"):
        assert re.search(
            "no(thing| emission) is multiplied in", " ".join(said(scene_of(problem, algorithm)))
        )
    # The sun has 8/11 × 0.6 + 3/11 × 0.1 = 51/110, so "good" has (51 × 0.8 + 59 × 0.3) / 110.
    assert "P(good) = 0.5318, P(bad) = 0.4682" in said(scene_of(problem, "filtering"))[-1]


@pytest.mark.parametrize("name", ["earthquakes", "nile"])
def test_an_observation_is_a_point_on_each_curve(name):
    problem = course_piece(name)
    scene, values = scene_of(problem), np.array(problem.sequences[0], dtype=float)
    board, seen = scene["boards"][0], ~np.isnan(values)
    levels = 400 * (values - values[seen].min()) / np.ptp(values[seen])
    assert_allclose(unpacked(board["data"]["levels"]), np.nan_to_num(levels, nan=-1), atol=0.5)
    top = np.exp(log_emissions(problem.model, problem.model.family.table[:, 0])).max()
    heights = np.reshape(unpacked(board["curves"]["observedYs"]), (-1, 2))
    expected = 400 * np.exp(log_emissions(problem.model, problem.sequences[0])) / top
    assert_allclose(heights[seen], expected[seen], atol=0.5)
    assert ("density" in " ".join(said(scene))) == (name == "nile")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("sd", [1e-200, 1e-3, 1e200])
def test_extreme_densities_are_drawn(algorithm, sd):
    model = replace(course_model("gaussian"), emission=hmmviz.Gaussian([0, sd], [sd, sd]))
    problem = hmmviz.Problem(model, [[0, sd, None, 2 * sd, 1e5 * sd]])
    assert not re.search(r"\bnan\b", as_json(scene_of(problem, algorithm)).decode().lower())
