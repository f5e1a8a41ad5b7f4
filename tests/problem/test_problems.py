"""Problem files, links and edits."""

import base64
import json
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hmmviz
from hmmviz import InputError
from hmmviz.engine.model import Parameter
from hmmviz.problem import edits, graphs, limits, reshape
from hmmviz.problem import link as links
from hmmviz.problem.cells import cell_value
from hmmviz.problem.draft import Draft, Tables
from hmmviz.problem.examples import GRAPH, NAMES, example_draft
from hmmviz.problem.file import read_draft, write_draft
from hmmviz.problem.problem import to_problem
from tests.oracles import NASTY, W

BOXES = example_draft("lihang-boxes")
# A file and a link of format 1, with every field. Every later version must open both.
FORMAT_1 = """{"format": 1, "title": "骰子", "states": ["F", "L"], "symbols": ["1", "6"],
 "start": ["1/2", 0.50], "transition": [[0.8, 0.1], ["10%", 0.8]], "end": [0.1, 0.1],
 "emission": [[0.5, 0.5], ["1/6", "5/6"]], "partial": true,
 "sequences": [["6", "1"]], "true_states": [["L", "F"]], "graph": [[[1, null]], [[2], [3]]],
 "training_start": {"start": [1, 0], "transition": [[1, 0], [0, 1]], "emission": [[1, 0], [0, 1]]}}"""
FORMAT_1_LINK = (
    "eJxlj0GKAjEQRe9S4C5o4tAifQBX3iA0EmeiE0in26R6MYh38BzCgJdyMbfwJ0oz6KYg7_-f-nWkXRdbw1QrQezYW6"
    "rp73K9_Z5JUGLDNlGtaYXXmhqgn3bb-cIU2KIwNpELmc1JyGklATmakBy7LkDRcrqEoBoBk5xk07KBybYupdFS5Wyx"
    "zBb4u8IspvAFHenHD9RjmzOeao6DxXZ7GGz4LD015aAqsaxuxgs06guc8VCMCy7sN8_ix_ECrHirXpiWQr0W_iecBO"
    "2j6b8zBg-D93BrPcf4aKDfAV-2bQs"
)


def test_format_1_opens_whole():
    draft = read_draft(FORMAT_1)
    problem = to_problem(draft)
    assert problem.model.exits.tolist() == [[0.8, 0.1, 0.1], [0.1, 0.8, 0.1]]
    assert (problem.title, problem.sequences, problem.true_states) == (
        "骰子",
        [["6", "1"]],
        [["L", "F"]],
    )
    assert (problem.model.partial, problem.training_start.start.tolist()) == (True, [1, 0])
    assert (draft.tables.start, draft.graph) == (
        (("1/2", "0.50"),),
        ((("1", ""),), (("2",), ("3",))),
    )
    assert links.read_link(FORMAT_1_LINK) == draft


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_load_and_save_keep_everything_as_typed(tmp_path, encoding):
    text = FORMAT_1.replace('"F"', '"均匀"').replace('"L"', '"灌铅"').replace("\n", "\r\n")
    (tmp_path / "in.json").write_bytes(text.encode(encoding))
    hmmviz.save(hmmviz.load(tmp_path / "in.json"), tmp_path / "out.json")
    saved = (tmp_path / "out.json").read_text("utf-8")
    assert read_draft(saved) == read_draft(text)
    assert json.loads(saved)["emission"] == [[0.5, 0.5], ["1/6", "5/6"]]


def test_a_changed_model_is_saved_and_not_its_old_text(tmp_path):
    problem = hmmviz.example("loaded-die")
    learned = hmmviz.baum_welch(problem.model, problem.sequences, max_iterations=3).model
    for changed in (replace(problem, model=learned), hmmviz.Problem(W, [[0, 2]])):
        hmmviz.save(changed, tmp_path / "p.json")
        assert hmmviz.load(tmp_path / "p.json") == changed


@pytest.mark.parametrize("name", NAMES)
def test_every_example_is_valid_and_fits_a_link(name):
    assert hmmviz.example(name).sequences
    assert links.unpack(links.pack(example_draft(name))) == example_draft(name)


@st.composite
def drafts(draw):
    names = st.lists(
        st.sampled_from(NASTY) | st.text(min_size=1, max_size=4),
        min_size=1,
        max_size=3,
        unique=True,
    )
    states, symbols = tuple(draw(names)), tuple(draw(names))
    cells = st.sampled_from(
        ["0.5", "0.50", "1/6", "", "50%", "1e-5", "1E5", "-0", "007", "oops", "NaN"]
    )

    def grid(rows, columns):
        return tuple(tuple(draw(cells) for _ in range(columns)) for _ in range(rows))

    def tables():
        n = len(states)
        return Tables(grid(1, n), grid(n, n + draw(st.booleans())), grid(n, len(symbols)))

    sequences = tuple(
        draw(st.lists(st.lists(st.sampled_from(symbols), min_size=1).map(tuple), max_size=2))
    )
    optional = {
        "true_states": tuple((states[0],) * len(row) for row in sequences),
        "title": draw(st.text(max_size=8)),
        "partial": True,
        "training_start": tables(),
        "graph": (grid(1, 2), grid(2, 1)),
        "unread": draw(st.text(max_size=8)),
    }
    return Draft(
        states,
        symbols,
        tables(),
        sequences,
        **{k: v for k, v in optional.items() if draw(st.booleans())},
    )


@given(drafts())
def test_files_and_links_round_trip_even_unfinished_work(draft):
    assert read_draft(write_draft(draft).encode()) == draft
    assert links.unpack(links.pack(draft)) == draft


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(list(json.loads(FORMAT_1))), JSON, min_size=1, max_size=2))
def test_any_document_gives_a_problem_or_an_input_error(changes):
    try:
        assert to_problem(read_draft(json.dumps(json.loads(FORMAT_1) | changes))).model
    except InputError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FORMAT_1.replace('"format": 1', '"format": 3'), "newer hmmviz"),
        (FORMAT_1.replace('"end"', '"ends"'), "“ends”.*“end”"),
        (FORMAT_1.replace('"title"', '"end"'), "twice"),
        (FORMAT_1.replace("骰子", r"\ud800"), "“title”"),
        (FORMAT_1[:-1], "line 5"),
        (FORMAT_1.encode("gbk"), "saved as UTF-8"),
        ("[" * 100_000, "not a problem file"),
    ],
    ids=range(7),
)
def test_bad_files_name_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        read_draft(text)


@given(
    st.integers(0, len(FORMAT_1_LINK) - 2), st.sampled_from(["", "A", "z", "%", "é"]), st.booleans()
)
def test_a_damaged_link_never_opens_another_problem(place, sign, cut):
    damaged = FORMAT_1_LINK[:place] + sign + ("" if cut else FORMAT_1_LINK[place + 1 :])
    try:
        assert links.unpack(damaged) == read_draft(FORMAT_1)
    except InputError as error:
        assert "damaged" in str(error)


def test_the_limits():
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode()
    with pytest.raises(InputError, match="too many bytes"):
        links.read_link(bomb)
    noisy = tuple(np.random.default_rng(0).choice(BOXES.symbols, limits.OBSERVATIONS))
    assert not links.fits_a_link(links.pack(limits.checked(replace(BOXES, sequences=(noisy,)))))
    for n, m, words in ((51, 1, "states: the limit is 50"), (1, 501, "symbols: the limit is 500")):
        with pytest.raises(InputError, match=words):
            limits.checked(
                reshape.blank(reshape.fresh_names((), "s", n), reshape.fresh_names((), "v", m))
            )


def test_rescaling_is_exact_and_touches_only_rows_that_are_off():
    draft = edits.set_cell(BOXES, Parameter("transition", 0, 0), "0.4")
    assert edits.rescale(draft, "transition", False).tables.transition == (
        ("4/9", "2/9", "1/3"),
        *BOXES.tables.transition[1:],
    )


def test_changes_of_shape_keep_the_model_valid_and_the_data_whole():
    grown = reshape.with_states(BOXES, ["a", "b", "c", "d"], [0, 1, 2, None])
    renamed = reshape.with_symbols(grown, ["white", "red", "blue"], [0, 1, None])
    problem = to_problem(renamed)
    assert problem.sequences == [["white", "red", "white"]]
    assert np.exp(hmmviz.log_likelihood(problem.model, problem.sequences[0])) == pytest.approx(
        0.130218
    )
    assert reshape.with_end(BOXES, True).model().end.tolist() == [0.1] * 3
    assert reshape.with_end(reshape.with_end(BOXES, True), False) == BOXES
    assert reshape.with_symbols(BOXES, ["red"], [0]).sequences == BOXES.sequences
    assert [(len(g), len(g[0])) for g in graphs.resized(GRAPH, [2, 4, 1, 3])] == [
        (1, 2),
        (2, 4),
        (4, 1),
        (1, 3),
        (3, 1),
    ]


def test_unreadable_observations_are_kept_until_their_symbol_exists():
    draft, _ = edits.type_observations(BOXES, "red blue")
    assert draft.unread == "red blue"
    assert reshape.with_symbols(draft, ["red", "white", "blue"], [0, 1, None]).sequences == (
        ("red", "blue"),
    )


@pytest.mark.parametrize(
    "row",
    [
        ("1/2", "0.333", "1/6"),
        ("2/4", "25%", ",25"),
        ("0.50", ".5", "0"),
        ("1", "0.0", "0e-3"),
        ("0.9999993333333333", "6.666666666666667e-07", "0"),
        ("10/30", "9 / 27", "0.333"),
        ("oops", "", "0.7"),
    ],
)
def test_end_probabilities_on_and_off_leave_every_spelling_alone(row):
    draft = edits.set_grid(BOXES, "transition", False, (row,) * 3)
    ending = reshape.with_end(draft, True)
    for before, after in zip(row, ending.tables.transition[0], strict=False):
        assert (cell_value(after) or 0) * 10 == (cell_value(before) or 0) * 9
    assert reshape.with_end(ending, False) == draft


@pytest.mark.parametrize("name", NAMES)
def test_every_example_stays_valid_when_its_end_probabilities_are_switched(name):
    draft = example_draft(name)
    switched = reshape.with_end(draft, not draft.tables.has_end)
    assert (switched.model().end is None) == draft.tables.has_end


def test_a_comma_in_a_distance_is_never_guessed():
    def value(text):
        return graphs.distances((((text,),),))[0].item()

    assert list(map(value, ["1,5", "0,125", "1,200,000", "1,200.5"])) == [1.5, 0.125, 1.2e6, 1200.5]
    for text in ("1,200", "１，２００"):
        with pytest.raises(hmmviz.InputError, match=r"could be 1200 or 1\.200"):
            value(text)


@pytest.mark.parametrize(
    "text",
    [
        "\t6\t9\r\n3\t\t4\r\n6\t1\t\r\n",
        ",6,9\n3,,4\n6,1,",
        "inf 6 9\n3 - 4\n6 1 ∞",
        "\tB1\tB2\tB3\nA1\t\t6\t9\nA2\t3\t\t4\nA3\t6\t1\t",
    ],
)
def test_an_empty_pasted_distance_is_no_edge(text):
    inf = float("inf")
    pasted = graphs.distances(graphs.with_pasted(GRAPH, 1, 0, text))[1]
    assert pasted.tolist() == [[inf, 6, 9], [3, inf, 4], [6, 1, inf]]
