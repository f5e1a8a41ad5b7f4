"""What the player is given to draw."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hmmviz
from hmmviz.engine.encoding import encode
from hmmviz.examples import GRAPH
from hmmviz.formats.graphs import distances
from hmmviz.player.scene import as_json
from hmmviz.player.scenes import ALGORITHMS, View, hmm_scene
from hmmviz.text.numbers import probability
from tests.oracles import W, exact_problems, hard_model, plain_tables


def scene_of(name, **view):
    problem = hmmviz.example(name)
    return hmm_scene(
        problem.model, encode(problem.sequences[0], problem.model.symbols), View(**view)
    )


def values(scene, board=0):
    return [
        [node.get("value") for node in layer["nodes"]] for layer in scene["boards"][board]["layers"]
    ]


def test_the_opening_example():
    scene = scene_of("lihang-boxes")
    assert scene["answer"] == ["I* = box3 → box3 → box3", "P* = P(I*, O) = 0.0147", "11.3% of P(O)"]
    terms = [(term["factors"], term["value"], term["fate"]) for term in scene["works"][0]["terms"]]
    assert terms == [
        ("0.1 × 0.5", "0.05", "cut"),
        ("0.16 × 0.3", "0.048", "cut"),
        ("0.28 × 0.2", "0.056", "keep"),
    ]
    assert ["fade" in node for node in scene["boards"][0]["layers"][0]["nodes"]] == [
        True,
        True,
        False,
    ]
    assert any("merge at box3 (t = 1)" in step["say"] for step in scene["steps"])


def test_forward_and_backward_end_in_the_same_probability():
    scene = scene_of("lihang-boxes", algorithm="forward-backward")
    assert values(scene, 0)[1:] == [
        ["0.077", "0.1104", "0.0606"],
        ["0.04187", "0.035512", "0.052836"],
        ["0.130218"],
    ]
    assert values(scene, 1)[:2] == [["0.130218"], ["0.2451", "0.2622", "0.2277"]]
    assert values(scene, 2)[1] == ["0.3193", "0.4154", "0.2653"]


def test_ties_beams_and_dead_nodes():
    assert [term["fate"] for term in scene_of("tie")["works"][-1]["terms"]] == ["keep", "tie"]
    assert "lost the best path at t = 1, in B" in scene_of("greedy-misses", beam=1)["answer"][-1]
    killed = scene_of("janet")["boards"][0]["layers"][1]["nodes"][0]
    assert killed["dead"] and "note" not in killed


def test_the_opening_graph():
    result = hmmviz.shortest_path(distances(GRAPH))
    assert (result.cost, result.additions(), result.brute_force()) == (
        4 + 1 + 3 + 4,
        9 + 6 + 2,
        (18, 54),
    )
    assert result.greedy() == ([0, 0, 1, 1, 0], 2 + 6 + 3 + 4)


@given(
    exact_problems(9),
    st.sampled_from(ALGORITHMS),
    st.sampled_from(["en", "zh"]),
    st.sampled_from(["probability", "ln"]),
    st.sampled_from([None, 1, 2]),
    st.integers(0, 9),
    st.sampled_from([(4000, 300), (4000, 3)]),
)
def test_every_scene_is_consistent(problem, algorithm, language, numbers, beam, first, budget):
    try:
        scene = hmm_scene(
            problem.model,
            np.array(problem.observed),
            View(algorithm, language, numbers, beam, first, budget),
        )
    except hmmviz.ImpossibleSequence:
        assert algorithm == "shortest-path"
        return
    anchors = [tuple(step["anchor"]) for step in scene["steps"]]
    assert anchors == sorted(set(anchors))
    for step in scene["steps"]:
        layers = scene["boards"][step["board"]]["layers"]
        terms = [] if step["work"] is None else scene["works"][step["work"]]["terms"]
        places = [term["place"] for term in terms] + [step["focus"]] * bool(step["focus"])
        assert all(
            0 <= layer < len(layers) and node < len(layers[layer]["nodes"])
            for layer, node in places
        )
        assert "nan" not in str(step).lower()
        if question := step.get("ask"):
            assert question["right"] and set(question["right"]) <= set(question["options"])


def test_a_window_has_the_numbers_of_the_whole_sequence_and_a_bounded_size():
    codes = np.random.default_rng(0).integers(0, 3, 100_000)
    scene = hmm_scene(W, codes[:3000], View(first=2000))
    assert values(scene)[1] == list(map(probability, plain_tables(W, codes[:2001])[0][-1]))
    assert len(as_json(hmm_scene(W, codes, View(first=90_000)))) < 1.2 * len(as_json(scene))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_offline_file_is_small(algorithm, tmp_path):
    model = hard_model(np.random.default_rng(0), 8, 6, "dense")
    hmmviz.trellis(model, hmmviz.sample(model, 40, seed=0).codes, algorithm, numbers="log2").save(
        tmp_path / "t.html"
    )
    assert (tmp_path / "t.html").stat().st_size < 200_000


def test_an_unknown_algorithm_is_refused():
    with pytest.raises(hmmviz.InputError, match="one of viterbi"):
        hmmviz.trellis(W, [0], "vitrebi")
