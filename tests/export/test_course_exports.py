"""The exports of counts, measurements, gaps, priors and final states."""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp, softmax

import hmmviz
from hmmviz.export import solution, source
from hmmviz.export.csv import sheet
from hmmviz.language.messages import Translator
from hmmviz.problem.problem import to_draft
from tests.oracles import COURSE_PIECES, Enumerated, course_piece, enumerated_update

EN = Translator("en")
every_piece = pytest.mark.parametrize("name", COURSE_PIECES)


def results(text, symbol):
    """What the lines about `symbol` come to, in the order of their indices."""
    lines = re.findall(rf"(?m)^{re.escape(symbol)}(_\{{[\d,]+\}}(?:\([\d, ]+\))?) = (.*)", text)
    lines.sort(key=lambda line: list(map(int, re.findall(r"\d+", line[0]))))
    values = (work.partition(r",\quad")[0].rpartition("= ")[2] for _, work in lines)
    return [float(value.replace(r" \times 10^{", "e").rstrip("}")) for value in values]


@every_piece
@pytest.mark.parametrize("task", solution.TASKS)
def test_a_worked_solution_comes_to_the_enumerated_values(name, task):
    problem = course_piece(name)
    oracle = Enumerated(problem.model, problem.sequences[0])
    alpha, beta = np.exp(oracle.prefixes(logsumexp)), np.exp(oracle.log_beta)
    expected = {
        "viterbi": {r"\delta": np.exp(oracle.prefixes(np.max))},
        "forward": {r"\alpha": alpha},
        "backward": {r"\beta": beta},
        "forward-backward": {r"\alpha": alpha, r"\beta": beta, r"\gamma": oracle.gamma},
        "filtering": {"f": alpha / alpha.sum(axis=1, keepdims=True)},
        "baum-welch": {r"\xi": oracle.xi},
    }[task]
    if task == "baum-welch":
        if problem.model.partial:
            with pytest.raises(hmmviz.InputError) as caught:
                hmmviz.worked_solution(problem, task)
            assert caught.value.code == "partial_model"
            return
        start, moves, emission = enumerated_update(problem.model, problem.sequences)
        letters = {"earthquakes": [r"\lambda"], "nile": [r"\mu", r"\sigma"]}.get(name)
        expected |= {r"\pi": start, "a": moves}
        expected |= dict(zip(letters, emission.T, strict=True)) if letters else {"b": emission}
    text = hmmviz.worked_solution(problem, task, digits=10)
    for symbol, table in expected.items():
        assert_allclose(results(text, symbol), np.ravel(table), rtol=1e-9, err_msg=symbol)
    for numbers in ("probability", "log2"):
        chinese = hmmviz.worked_solution(problem, task, language="zh", numbers=numbers)
        formulas = re.findall(r"\$\$\n(.*)\n", chinese)
        assert formulas and all(line.isascii() and "nan" not in line.lower() for line in formulas)


def test_filtering_is_worked_as_cs188_works_it():
    weather = hmmviz.example("cs188-weather")
    text = hmmviz.worked_solution(weather, "filtering")
    assert [results(text, letter) for letter in "pwf"] == [
        [0.5, 0.5],
        [0.4, 0.15],
        [0.7273, 0.2727],
    ]
    assert "0.4 / 0.55 = 0.727273\n" in hmmviz.worked_solution(weather, "filtering", digits=6)
    with pytest.raises(hmmviz.InputError, match="digits"):
        hmmviz.worked_solution(weather, digits=4.0)


def test_no_line_says_the_same_twice():
    assert "\np_{1}(1) = \\pi_{1} = 0.5\n" in hmmviz.worked_solution(
        course_piece("nile"), "filtering"
    )
    update = hmmviz.worked_solution(hmmviz.example("cs188-weather"), "baum-welch")
    assert "\na_{1,1} = 0.6982 / 0.8727 = 0.8\n" in update


def test_a_tiny_divisor_is_bracketed():
    problem = replace(hmmviz.example("earthquakes"), sequences=[[1, 2]])
    update = hmmviz.worked_solution(problem, "baum-welch")
    assert re.search(r"\\lambda_\{2\} = .* / \([\d.]+ \\times 10\^\{-\d+\}\) = ", update)


def test_no_sum_stands_under_a_root_where_its_line_could_not_break():
    roots = re.findall(
        r"\\sqrt\{(.*?)\}", hmmviz.worked_solution(course_piece("nile"), "baum-welch")
    )
    assert roots == [r"2 \pi"]


def test_the_key_tells_means_far_from_zero_apart():
    nile = hmmviz.example("nile")
    model = replace(nile.model, emission=hmmviz.Gaussian([-1e9 - 0.5, -1e9 - 3], [1, 2]))
    text = hmmviz.worked_solution(hmmviz.Problem(model, [[-1e9]]))
    assert r"-1000000000.5 & 1 \\ -1000000003 & 2" in text


@every_piece
def test_the_csv_of_filtered_values_and_rabiners_c(name):
    problem = course_piece(name)
    arguments = problem.model, problem.sequences[0]
    data = sheet(
        "filtered", hmmviz.viterbi(*arguments), hmmviz.forward_backward(*arguments), None, EN
    )
    heads, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert heads[2:] == [*(f"f({state})" for state in problem.model.states), "c_t"]
    assert [row[1] for row in rows] == ["" if o is None else str(o) for o in problem.sequences[0]]
    alpha, table = Enumerated(*arguments).prefixes(logsumexp), np.array(rows)[:, 2:].astype(float)
    assert_allclose(table[:, :-1], softmax(alpha, axis=1))
    assert_allclose(table[:, -1].cumprod(), np.exp(-logsumexp(alpha, axis=1)))


@every_piece
def test_the_python_export_runs(name, capsys):
    problem, scope = course_piece(name), {}
    model, observations = problem.model, problem.sequences[0]
    exec(
        source.as_python(model, to_draft(problem).tables, model.family.encode(observations)), scope
    )
    assert (scope["model"], scope["observations"]) == (model, observations)
    printed = [float(line.split(" = ")[1]) for line in capsys.readouterr().out.splitlines()[1:]]
    oracle = Enumerated(model, observations)
    assert_allclose(printed, [oracle.scores.max(), oracle.log_likelihood])


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("cs188-weather", ["p = p * A;", "seq = [1 NaN 2];"]),
        ("bmes", ["e = [0 0 1 1];"]),
        ("earthquakes", ["B = [10;", "seq = [13 NaN 26 32];", "gammaln"]),
        ("nile", ["B = [1100 150;", "sqrt(2 * pi)"]),
    ],
)
def test_the_matlab_export_does_without_the_toolbox_where_it_must(name, lines):
    problem = course_piece(name)
    observed = problem.model.family.encode(problem.sequences[0])
    program = source.as_matlab(problem.model, problem.typed.tables, observed, EN)
    assert all(line in program for line in lines) and "hmmviterbi(" not in program
