"""Exercises from courses and books, with the figures that were published for them."""

from dataclasses import replace

import numpy as np
from numpy.testing import assert_allclose

import hmmviz


def case(name):
    problem = hmmviz.example(name)
    return problem.model, problem.sequences[0]


def test_earthquakes():
    """Zucchini and MacDonald, Hidden Markov Models for Time Series, table 4.1."""
    run = hmmviz.baum_welch(*case("earthquakes"))
    assert_allclose(run.log_likelihoods[:3], [-413.27542, -343.76023, -343.13618], 0, 5e-6)
    assert_allclose(run.log_likelihoods[-1], -341.8787, 0, 5e-5)
    run = hmmviz.baum_welch(*case("earthquakes"), tolerance=1e-9)
    assert_allclose(run.model.emission.rates, [15.421, 26.018], 0, 5e-4)
    assert_allclose([run.aic, run.bic], [693.7574, 707.1216], 0, 1e-4)


def test_the_nile_falls_after_1898():
    """The flows are from Cobb (1978). Nothing is published for this start, so numpy is the key."""
    model, flows = case("nile")
    learned = hmmviz.baum_welch(model, flows).model
    before = 1898 - 1870
    for each in (model, learned):
        assert hmmviz.viterbi(each, flows).states == ["high"] * before + ["low"] * (100 - before)
    parts = flows[:before], flows[before:]
    assert_allclose(learned.family.table, [[np.mean(x), np.std(x)] for x in parts], atol=1.5)


def test_the_weather_of_cs188():
    """The Berkeley CS188 textbook, sections 8.1 and 8.2."""
    model, observations = case("cs188-weather")
    result = hmmviz.forward_backward(model, observations)
    assert_allclose(np.exp(result.log_predicted(range(1))), [[0.5, 0.5]])
    assert_allclose(np.exp(result.log_alpha), [[0.4, 0.15]])
    assert_allclose(result.filtered, [[8 / 11, 3 / 11]])
    assert_allclose(hmmviz.stationary(model), [0.2, 0.8])


def test_a_segmentation_ends_with_a_whole_word():
    """An excerpt of the model of jieba (MIT licence)."""
    model, characters = case("bmes")
    assert "".join(hmmviz.viterbi(model, characters).states) == "BEBEBMEBEBMEBES"
    assert hmmviz.viterbi(replace(model, final_states=None), characters).states[-1] == "B"


def test_a_random_walk_seen_only_at_its_ends():
    """A test case of TensorFlow Probability."""
    gamma = hmmviz.forward_backward(*case("random-walk")).gamma
    assert_allclose(gamma[3], [1225 / 1716, 147 / 572, 49 / 1716, 1 / 1716])


def test_rabiners_scaling():
    """Course 560X, spring 2021, homework 3."""
    model = hmmviz.HMM(
        [0.6, 0, 0.4],
        [[0.8, 0.1, 0.1], [0.4, 0.2, 0.4], [0, 0.3, 0.7]],
        [[0.66, 0.34, 0], [0, 0, 1], [0.5, 0.4, 0.1]],
    )
    result = hmmviz.forward_backward(model, "0102010")
    assert_allclose(np.exp(result.log_scaling[:5:2]), [1.677852, 2.054335, 2.240014], 0, 5e-7)
    assert_allclose(result.filtered[6, 2], 0.466385, 0, 5e-7)
