"""Whole problems, corpora, columns of data, and the questions that are asked instead of guesses."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hmmviz
from hmmviz import HMM, InputError, read_corpus, read_problem, read_sequences, read_table
from hmmviz.export.source import as_matlab, as_python
from hmmviz.language.messages import Translator
from hmmviz.problem import importing
from hmmviz.problem.examples import example_draft
from hmmviz.problem.file import read_draft, write_draft

pytestmark = pytest.mark.filterwarnings("ignore:Taken for a title")
DIE, WEATHER = list("123456"), ["sun", "rain"]
PI, A, B = [0.6, 0.4], [[0.7, 0.3], [0.4, 0.6]], [[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]]
DICTS = """
import numpy as np
states = ("Healthy", "Fever")
obs = ("normal", "dizzy", "dizzy")  # three days
start_p = {"Fever": 0.4, "Healthy": 0.6}
trans_p = {"Fever": {"Fever": 0.6, "Healthy": 0.4}, "Healthy": {"Healthy": 0.7, "Fever": 0.3}}
emit_p = {"Healthy": {"normal": 0.5, "cold": 0.4, "dizzy": 0.1},
          "Fever": {"dizzy": 0.6, "normal": 0.1, "cold": 0.3}}
def decode(obs, A):
    A = A / 2
    return A
print(decode(obs, trans_p))
"""


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (DICTS, "normal"),
        ("pi = np.array([.6, .4])\nA = np.array([[.7, .4], [.3, .6]]).T\nB = [[.5,.4,.1],[.1,.3,.6]]\nT = 3\nO = [0, 2, 2]", "0"),
        ("m = hmm.CategoricalHMM(n_components=2)\nm.startprob_ = [.6,.4]\nm.transmat_ = [[.7,.3],[.4,.6]]\nm.emissionprob_ = [[.5,.4,.1],[.1,.3,.6]]\nobservations = ['a','b','c']\nseq = np.array([[0],[2],[2]])", "a"),
        ("clear; clc\nPI = [.6; .4]; % start\nTRANS = [.7 .3\n .4 .6];\nEMIS = [.5 .4 .1; ...\n .1 .3 .6];\nseq = [1 3 3];\nstates = hmmviterbi(seq, TRANS, EMIS);\ndisp(states)", "1"),
        ("library(HMM)\nh <- initHMM(States=c('H','F'), Symbols=c('x','y','z'), startProbs=c(.6,.4),\n  transProbs=matrix(c(.7,.4,.3,.6), 2), emissionProbs=matrix(c(.5,.4,.1,.1,.3,.6), nrow=2, byrow=TRUE))\nobs <- c('x','z','z')", "x"),
        ("A <- rbind(c(.7,.3), c(.4,.6))\nB <- t(matrix(c(.5,.4,.1,.1,.3,.6), ncol=2))\ninit <- c(.6,.4)\nobs <- c(1, rep(3, 2))", "1"),
        ("π = (0.6, 0.4)^T\nA =\n0.7 0.3\n0.4 0.6\nB =\n0.5 0.4 0.1\n0.1 0.3 0.6\nO = 1 3 3", "1"),
        ("2 2 .7 .3 .4 .6\n2 3 .5 .4 .1 .1 .3 .6\n1 2 .6 .4\n3 0 2 2", "0"),
        ("M= 3\nN= 2\nA:\n.7 .3\n.4 .6\nB:\n.5 .4 .1\n.1 .3 .6\npi:\n.6 .4\nT= 3\n1 3 3", "1"),
        ('{"start": [0.6, 0.4], "transition": [[0.7, 0.3], [0.4, 0.6]], "emission": [[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]], "obs": [0, 2, 2]}', "0"),
    ],
)  # fmt: skip
def test_a_script_gives_the_whole_problem(text, first):
    problem = read_problem(text)
    model = problem.model
    assert (model.start.tolist(), model.transition.tolist(), model.emission.tolist()) == (PI, A, B)
    assert model.symbols[0] == first
    assert problem.sequences == [[model.symbols[k] for k in (0, 2, 2)]]


def test_a_missing_start_is_said():
    rosalind = "10\n----\nxzz\n----\nx y z\n----\nA B\n----\n\tA\tB\nA\t.7\t.3\nB\t.4\t.6\n----\n\tx\ty\tz\nA\t.5\t.4\t.1\nB\t.1\t.3\t.6"
    with pytest.warns(UserWarning, match="equally likely"):
        problem = read_problem(rosalind)
    assert (problem.model.emission.tolist(), problem.sequences) == (B, [list("xzz")])
    with pytest.warns(UserWarning, match="state 1 at t = 0"):
        toolbox = read_problem("tr = [.7 .3; .4 .6]; emis = [1 0; 0 1];\nhmmgenerate(5, tr, emis)")
    assert toolbox.model.first.tolist() == A[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("pi=[1,0]\nA=[[7,3],[4,6]]\nB=[[1],[1]]\nA = A / 10", "computes or changes the transition"),
        ("pi=[1,0]\nA=[[1,0],[0,1]]\nB=[[1],[1]]\nA[0][1] = 0.2", "computes or changes"),
        ("pi=[1 0];\nA=[1 0; 0 1];\nB=[1; 1];\nA(1,2) = 0.2;", "computes or changes"),
        ("pi=[1 0];\nA=[1 0; 0 1];\nB=[1; 1];\nA = [0 1; 1 0];", "two different"),
        ("pi=[1,0]\nA=__import__('os').listdir()\nB=[[1],[1]]", "computes"),
        ("pi=[1,0]\nA=[[1,0],[0,1]]", "emission table"),
        ("pi=[1,0]\nA=[[1,0],[0,1]]\nB=[[1,0],[0,1]]\nobs=['H','T','H']", "called symbols"),
    ],
)  # fmt: skip
def test_a_script_is_never_run_or_guessed_at(text, words):
    with pytest.raises(InputError, match=words):
        read_problem(text)


@pytest.mark.parametrize("name", ["lihang-boxes", "durbin-casino", "janet", "eisner-ice-cream", "cs188-weather", "random-walk"])  # fmt: skip
def test_our_own_exports_come_back(name):
    problem = hmmviz.example(name)
    observed = problem.model.family.encode(problem.sequences[0])
    back = read_problem(as_python(problem.model, problem.typed.tables, observed))
    assert (back.model, back.sequences) == (problem.model, problem.sequences[:1])
    if name in ("lihang-boxes", "durbin-casino"):
        source = as_matlab(problem.model, problem.typed.tables, observed, Translator("en"))
        back = read_problem(source)
        assert (back.model, back.sequences) == (problem.model, problem.sequences[:1])


@pytest.mark.parametrize(
    "text",
    [
        "I/P ,/, 1/2/N\nwhy/W ?/.",
        "A small corpus\nI_P ,_, 1/2_N\nwhy_W ?_.\n",
        "I\tP\n,\t,\n1/2\tN\n\nwhy\tW\n?\t.",
        "I P\n, ,\n1/2 N\n\n\nwhy W\n? .",
        'tag,word\nP,I\n",",","\nN,1/2\n\nW,why\n.,?',
        'sentence,word,tag\n1,I,P\n1,",",","\n1,1/2,N\n2,why,W\n2,?,.',
        "corpus = [[('I', 'P'), (',', ','), ('1/2', 'N')], [('why', 'W'), ('?', '.')]]",
    ],
)
def test_a_corpus_brings_its_own_names(text):
    corpus = read_corpus(text)
    assert corpus == ([["I", ",", "1/2"], ["why", "?"]], [["P", ",", "N"], ["W", "."]])
    model = hmmviz.estimate(*corpus)
    assert (model.states, model.start.tolist()) == (tuple("P,NW."), [0.5, 0, 0, 0.5, 0])


@pytest.mark.parametrize(
    ("text", "symbols", "expected"),
    [
        ("sun,,rain, NA, ?", WEATHER, [["sun", None, "rain", None, None]]),
        ("day,roll\n1,3\n2,\n3,5", DIE, [["3", None, "5"]]),
        ('w\nsun\n""\nrain', WEATHER, [["sun", None, "rain"]]),
        ("? NA", ["?", "NA"], [["?", "NA"]]),
        ("好，好。", ["好", "，", "。"], [list("好，好。")]),
        ("ab a", "ab ", [list("ab a")]),
        ("yes, no.", ["yes", "no", ",", "."], [["yes", ",", "no", "."]]),
        ('[1] sun  rain\n[3] sun\nLevels: rain sun', WEATHER, [["sun", "rain", "sun"]]),
        ("city,date,weather\nOslo,1 May,sun\nOslo,2 May,rain", WEATHER, [["sun", "rain"]]),
        ("id;roll\na;3\na;1\nb;6", DIE, [["3", "1"], ["6"]]),
        ("T = 3\nO = 3 1 6", DIE, [["3", "1", "6"]]),
        ("date;flow\n1/5/24;1,5\n2/5/24;\n3/5/24;-2", None, [[1.5, None, -2]]),
        ('# gauge 7\n# m3/s\nday,flow\nMon,"1,120.5"\nTue,3\nTotal,1123.5', None, [[1120.5, 3]]),
        ('day,weather,note\n1,sun,a;b\n2,rain,"two\nlines"\n3,sun,\n4,sun,', WEATHER, [["sun", "rain", "sun", "sun"]]),
        ("1871 1120\n1872 1160\n1873 963", None, [[1120, 1160, 963]]),
    ],
)  # fmt: skip
def test_gaps_columns_and_declared_symbols(text, symbols, expected):
    assert read_sequences(text, symbols) == expected


@pytest.mark.parametrize(
    ("text", "symbols", "answers"),
    [
        ("sun\n\nrain\nrain", WEATHER, {"blank_lines": {"skip": [["sun", "rain", "rain"]], "gap": [["sun", None, "rain", "rain"]], "break": [["sun"], ["rain", "rain"]]}}),
        ("red,blue\n4,1\n3,5", DIE, {"roles": {"observation,ignore": [["4", "3"]], "ignore,observation": [["1", "5"]]}}),
        ("[3 1\n6 6]", DIE, {"reading": {"plain": [["3", "1"], ["6", "6"]], "wrapped": [list("3166")]}}),
    ],
)  # fmt: skip
def test_two_readings_are_a_question_that_names_its_argument(text, symbols, answers):
    ((argument, readings),) = answers.items()
    for answer, expected in readings.items():
        with pytest.raises(InputError, match=f'{argument}="{answer}"'):
            read_sequences(text, symbols)
        assert read_sequences(text, symbols, **{argument: answer}) == expected


def test_a_title_is_named_by_a_warning():
    with pytest.warns(UserWarning, match="My rolls"):
        read_sequences("My rolls\n3\n1", DIE)
    with pytest.warns(UserWarning, match="Table 2"):
        read_table("Table 2\n.5 .5")


@pytest.mark.parametrize(
    ("text", "symbols"),
    [("Sun; RAIN", WEATHER), ("(sun, , rain)", WEATHER), ("31511 62", DIE), ("3.0 1.0", DIE), ("a b", "ab "), ("1, 12, 3", DIE), ("红，白。", "红白")],
)  # fmt: skip
def test_the_engine_reads_a_string_as_the_readers_do(text, symbols):
    model = HMM([1], [[1]], [[1 / len(symbols)] * len(symbols)], symbols=symbols)

    def outcome(read):
        try:
            return read()
        except InputError as error:
            return str(error)

    decoded = outcome(lambda: [model.family.decode(hmmviz.viterbi(model, text).observed)])
    assert decoded == outcome(lambda: read_sequences(text, symbols))


def test_a_model_takes_its_names_from_dicts_and_pandas():
    start = {"F": 0.4, "H": 0.6}
    moves = {"H": {"F": 0.3, "H": 0.7}, "F": {"H": 0.4, "F": 0.6}}
    emits = {"F": {"x": 0.1, "y": 0.3, "z": 0.6}, "H": {"z": 0.1, "y": 0.4, "x": 0.5}}
    expected = HMM(PI, A, B, states="HF", symbols="xyz")
    assert HMM(start, moves, emits) == expected
    frames = pd.DataFrame.from_dict(moves, orient="index"), pd.DataFrame(emits).T
    assert HMM(pd.Series(start), *frames) == expected
    assert HMM(start, *frames, states="hf").transition.tolist() == A
    assert HMM(PI, pd.DataFrame(A), pd.DataFrame(B), states="HF", symbols="xyz") == expected
    assert HMM({"a": 1}, {"a": {"b": 1}, "b": {"a": 1}}, [[1], [1]]).start.tolist() == [1, 0]
    with pytest.raises(InputError, match="“G” in the start"):
        HMM({"G": 1}, moves, emits)


def imported(text, example="healthy-fever", **answers):
    draft = example_draft(example) if isinstance(example, str) else example
    (kind,) = [answers["kind"]] if "kind" in answers else importing.kinds_of(text, draft)
    read_as = importing.proposed_reading(text, draft)
    return importing.imported(text, draft, kind, read_as, answers).draft


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (DICTS, ["problem"]),
        ("B = [0 1; 0.5 0.5; 0.2 0.8]", ["emission"]),
        (".1 .9\n.2 .8", ["transition"]),
        (".1 .8 .1\n.2 .7 .1", ["emission"]),
        (".1 .8 .1\n.2 .7 .1\n0 0 1", ["transition", "emission"]),
        ("fever .1\nhealthy .9", ["start"]),
        ("cold cold dizzy", ["data"]),
        ("cold/Fever dizzy/Fever", ["data"]),
        ("dogs/N bark/V", ["corpus"]),
        ("dogs\tN\nbark\tV\nfish\tN", ["corpus"]),
        ("date,flow\n2024-01-01,0.5\n2024-01-02,0.9\n2024-01-03,0.7", ["data"]),
        ("0 1 1 0\n1 1 0 0", ["data"]),
    ],
)
def test_the_box_works_out_what_it_was_given(text, kinds):
    assert importing.kinds_of(text, example_draft("healthy-fever")) == kinds


def test_dates_and_values_just_work():
    draft = imported("date,flow\n2024-01-01,1.5\n2024-01-02,\n2024-01-03,7.25")
    assert (draft.family, draft.sequences) == ("gaussian", (("1.5", "", "7.25"),))
    assert draft.times == (("2024-01-01", "2024-01-02", "2024-01-03"),)
    assert read_draft(write_draft(draft)) == draft
    with pytest.raises(InputError, match="Did you mean “dizzy”"):
        imported("cold normal dizy cold")


def test_an_import_keeps_all_that_it_can():
    before = example_draft("healthy-fever").tables
    draft = imported("cold sick cold tired")
    assert draft.symbols == ("cold", "sick", "tired")
    assert [row[0] for row in draft.tables.emission] == [row[1] for row in before.emission]
    draft = imported("FEVER .1 .9\nnew .5 .5\nhealthy .8 .2")
    assert draft.states == ("Fever", "new", "Healthy")
    assert draft.tables.start[0][::2] == before.start[0][::-1]
    assert len(imported("B = [0 1; 0.5 0.5; 0.2 0.8]").states) == 3
    ended = imported("A = [.5 .4; .4 .5]", "eisner-ice-cream")
    assert np.allclose(ended.model().end, 0.1)
    with pytest.raises(InputError, match="labels or data"):
        imported("State\t0\t1\nH\t.2\t.8\nC\t.5\t.5", kind="emission")


PIECES = ["A", "B", "pi", "obs", "=", "<-", ":", "[", "]", "(", ")", "{", "}", "c(", "matrix(", "rep(", "nrow=", ",", ";", " ", "\n", "\t", "0.5", "1", "2", "0", "'a'", "a/N", "cold", '"', "----", ".T", "|", "[1]", "&", "\\\\"]  # fmt: skip


@settings(max_examples=10 * settings().max_examples)
@given(st.lists(st.sampled_from(PIECES), max_size=22).map("".join))
def test_any_text_gives_a_problem_or_an_input_error(text):
    draft = example_draft("healthy-fever")
    assert set(importing.kinds_of(text, draft)) <= set(importing.KINDS)
    for kind in importing.KINDS:
        for whole in (text, f"pi = [1, 0]\nB = [[1], [1]]\nA = {text}"):
            try:
                new = imported(whole, draft, kind=kind)
                assert read_draft(write_draft(new)) == new
            except InputError as error:
                assert str(error)


def test_forms_that_were_once_misread():
    assert read_sequences("['sun' 'rain'\n 'sun']", WEATHER) == [["sun", "rain", "sun"]]
    assert read_sequences("#> [1] sun sun\n#> Levels: rain sun", WEATHER) == [["sun", "sun"]]
    two = [["dogs", "bark"], ["fish"]], [["N", "V"], ["N"]]
    assert read_corpus("-DOCSTART- O\n\ndogs N\nbark V\n\nfish N") == two
    assert read_corpus("dogs/N\nbark/V\n\nfish/N") == two
    assert read_corpus("Sentence #,Word,POS\ns1,dogs,N\n,bark,V\ns2,fish,N") == two
    assert read_table("to\\from,a,b\na,.7,.4\nb,.3,.6", rows="ab", columns="ab").tolist() == A
    assert read_table("A = [.7 .3 % first\n .4 .6];").tolist() == A
    with pytest.raises(InputError, match="computes or changes"):
        read_problem("A=[.7 .3;.4 .6];\nB=[1;1];\npi=[.6 .4];\nA(1,:)=[.5 .5];")
