"""The lanes against the plain recurrences and against hmmlearn, on long and hard inputs."""

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM, GaussianHMM
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pytest import approx

import hmmviz
from benchmarks.models import HARD_CHAINS, USUAL_CHAINS, random_model
from hmmviz.engine.arrays import shares
from hmmviz.engine.fast import lanes, maxima, passes, recurrence, semirings
from hmmviz.engine.forward_backward import posteriors
from hmmviz.engine.sequences import Sequences
from hmmviz.engine.training import over_all_paths
from hmmviz.engine.viterbi import best_paths_through, decode, recurse
from tests.oracles import hard_model, log, plain_tables

seeds = st.integers(0, 10**6)
kinds = st.sampled_from(["tiny", "tenths", "zeros", "dense"])
sizes = st.sampled_from([2, 3, 1, 4, 7, 12, 18])


@pytest.fixture(params=[None, (5, 0), (20, 1), (32, 50), (21, 9, True)], ids=str, scope="module")
def any_cut(request):
    """The engine's own choice, carried entries, a guess that may fail, a patient one, and groups."""

    def cut(ring, into, length, longest):
        steps = min(request.param[0], length)
        guess = request.param[1:2] if ring is semirings.SCALED else request.param[1:]
        return lanes.Lanes(length, steps, -(-length // steps), *guess)

    with pytest.MonkeyPatch.context() as patch:
        for module in (maxima, passes) if request.param else ():
            patch.setattr(module, "quickest_lanes", cut)
        yield


@pytest.mark.usefixtures("any_cut")
@settings(max_examples=3 * settings().max_examples)
@given(
    seeds,
    sizes,
    st.integers(1, 4),
    st.sampled_from([1, 2, 11, 12, 13, 64, 65, 150, 701]),
    kinds,
    st.booleans(),
)
def test_tables_paths_and_ties_equal_the_plain_recurrences(seed, n, m, length, kind, has_end):
    generator = np.random.default_rng(seed)
    model, observed = hard_model(generator, n, m, kind, has_end), generator.integers(0, m, length)
    delta, psi, alpha, beta = plain_tables(model, observed)
    best, posterior = decode(model, observed), posteriors(model, observed)
    for found, expected in (
        (best.log_delta, delta),
        (posterior.log_alpha, alpha),
        (posterior.log_beta, beta),
    ):
        assert_allclose(found, expected, rtol=1e-10, atol=1e-9)
    assert best.psi.tolist() == psi.tolist()
    whole, final = np.logaddexp.reduce(alpha[-1] + model.log_end), delta[-1] + model.log_end
    assert (posterior.log_likelihood, best.log_probability) == approx(
        (whole, final.max()), rel=1e-10
    )
    if whole == -np.inf:
        step = int((alpha.max(axis=1) > -np.inf).sum())
        assert (best.dies_at, posterior.dies_at) == (step, step)
        return
    path = [int((final >= final.max() - 1e-9).argmax())]
    for pointers in psi[:0:-1]:
        path.append(pointers[path[-1]])
    assert best.path.tolist() == path[::-1]
    assert_allclose(posterior.gamma, np.exp(alpha + beta - whole), atol=1e-7)


@pytest.mark.usefixtures("any_cut")
@settings(max_examples=2 * settings().max_examples)
@given(
    seeds,
    sizes,
    kinds,
    st.booleans(),
    st.lists(st.sampled_from([1, 2, 5, 40]), min_size=1, max_size=6),
    st.sampled_from([1, 8]),
)
def test_expected_counts_over_ragged_sequences(seed, n, kind, has_end, lengths, copies):
    generator = np.random.default_rng(seed)
    model = hard_model(generator, n, 3, kind, has_end)
    drawn = [generator.integers(0, 3, length) for length in lengths * copies]
    if not (
        sequences := [
            observed for observed in drawn if hmmviz.log_likelihood(model, observed) > -np.inf
        ]
    ):
        return
    start, moves, emission = np.zeros(n), np.zeros((n, n)), np.zeros((3, n))
    for observed in sequences:
        _, _, alpha, beta = plain_tables(model, observed)
        whole = np.logaddexp.reduce(alpha[-1] + model.log_end)
        start += np.exp(alpha[0] + beta[0] - whole)
        np.add.at(emission, observed, np.exp(alpha + beta - whole))
        onward = (log(model.emission).T[observed] + beta)[1:, None]
        moves += np.exp(alpha[:-1, :, None] + model.log_transition + onward - whole).sum(axis=0)
    found = over_all_paths([model], Sequences(sequences))[0].counts
    for counts, expected in (
        (found[0][0, :n], start),
        (found[1][:, :n], moves),
        (found[2][:, :3], emission.T),
    ):
        assert_allclose(counts, expected, atol=1e-7)
    together = best_paths_through(model, Sequences(sequences))
    assert [path.tolist() for path in together] == [
        decode(model, o).path.tolist() for o in sequences
    ]


@pytest.mark.parametrize("chain", USUAL_CHAINS + HARD_CHAINS)
@pytest.mark.parametrize(("n", "length"), [(3, 2_001), (26, 3_000)])
def test_every_kind_of_chain_at_a_length_that_is_guessed(chain, n, length):
    model = random_model(n, length, chain)
    observed = hmmviz.sample(model, length, seed=2).observed
    delta, psi, alpha, beta = plain_tables(model, observed)
    path = [int(delta[-1].argmax())]
    for pointers in psi[:0:-1]:
        path.append(pointers[path[-1]])
    assert hmmviz.viterbi(model, observed).path.tolist() == path[::-1]
    gamma = np.exp(alpha + beta - np.logaddexp.reduce(alpha[-1]))
    found = hmmviz.forward_backward(model, observed).gamma
    assert_allclose(found, gamma, rtol=1e-7, atol=1e-130)
    assert not found[np.isneginf(alpha + beta)].any()


@pytest.mark.parametrize(
    "leads_to", [(0, 1, 2), (1, 2, 0), (1, 0, 2)], ids=["apart", "in turn", "both"]
)
@pytest.mark.parametrize("start", [np.full(18, 1 / 18), np.eye(18)[4]], ids=["any", "one"])
def test_groups_that_never_mix_need_no_step_by_step_pass(leads_to, start, monkeypatch):
    generator, group = np.random.default_rng(3), np.arange(18) % 3
    moves = generator.random((18, 18)) * (np.take(leads_to, group)[:, None] == group)
    emits = generator.random((18, 5)) * (generator.random((18, 5)) > 0.1)
    model = hmmviz.HMM(start, shares(moves), shares(emits))
    each = [hmmviz.sample(model, length, seed=length).observed for length in (9_001, 4_000)]
    expected = [recurse(model, model.evidence(observed)) for observed in each]
    runs, run = [], recurrence.Recurrence._run
    monkeypatch.setattr(
        recurrence.Recurrence, "_run", lambda *args, **kw: runs.append(args) or run(*args, **kw)
    )
    assert_allclose(decode(model, each[0]).columns.relative, expected[0].relative, atol=1e-9)
    for path, plain in zip(best_paths_through(model, Sequences(each)), expected, strict=True):
        assert path.tolist() == plain.trace(int(plain.relative[-1].argmax())).tolist()
    assert len(runs) <= 8


@pytest.mark.usefixtures("any_cut")
@given(seeds, sizes, kinds, st.integers(1, 3))
def test_a_beam_in_lanes_is_the_beam_step_by_step(seed, n, kind, width):
    generator = np.random.default_rng(seed)
    model, observed = hard_model(generator, n, 3, kind), generator.integers(0, 3, 150)
    found, plain = decode(model, observed, width), recurse(model, model.evidence(observed), width)
    assert_allclose(found.columns.relative, plain.relative, atol=1e-9)
    assert found.psi.tolist() == np.where(plain.relative > -np.inf, plain.psi, -1).tolist()


def test_a_state_that_both_passes_would_lose_is_kept():
    model = hmmviz.HMM([0.5, 0.5], np.eye(2), [[0.9, 0.1], [0.1, 0.9]])
    observed = np.repeat([0, 1, 0], [600, 1_201, 600])
    assert_allclose(hmmviz.forward_backward(model, observed).gamma, [[0.1, 0.9]] * 2_401)


@pytest.mark.parametrize(("n", "m", "length"), [(2, 6, 20_000), (5, 4, 3_000), (20, 9, 400)])
def test_against_hmmlearn(n, m, length):
    model = hard_model(np.random.default_rng(n), n, m, "dense")
    observed = hmmviz.sample(model, length, seed=1).observed
    peer = CategoricalHMM(n, n_features=m, n_iter=5, tol=-np.inf, init_params="")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = (
        model.start,
        model.transition,
        model.emission,
    )
    assert hmmviz.HMM.from_hmmlearn(peer) == model
    score, gamma = peer.score_samples(observed[:, None])
    assert hmmviz.log_likelihood(model, observed) == approx(score, rel=1e-11)
    assert_allclose(hmmviz.forward_backward(model, observed).gamma, gamma, atol=1e-8)
    assert hmmviz.viterbi(model, observed).log_probability == approx(
        peer.decode(observed[:, None])[0], rel=1e-11
    )
    peer.fit(observed[:, None], [1, 99, length - 100])
    ours = hmmviz.baum_welch(model, np.split(observed, [1, 100]), max_iterations=5, tolerance=None)
    assert_allclose(ours.log_likelihoods[:5], peer.monitor_.history, rtol=1e-10)
    for (_, found), (_, expected) in zip(
        ours.model.rows(), hmmviz.HMM.from_hmmlearn(peer).rows(), strict=True
    ):
        assert_allclose(found, expected, atol=1e-8)


@pytest.mark.parametrize("other", [CategoricalHMM(2), GaussianHMM(2), None])
def test_from_hmmlearn_needs_a_fitted_categorical_model(other):
    with pytest.raises(hmmviz.InputError, match="fitted CategoricalHMM"):
        hmmviz.HMM.from_hmmlearn(other)


@pytest.mark.parametrize("chain", ["sticky", "sparse", "left-to-right"])
@pytest.mark.parametrize("times", [range(1), range(3), range(4_090, 4_100), range(4_999, 5_000)])
def test_a_few_rows_are_those_of_the_plain_tables(chain, times):
    model = random_model(7, 5, chain)
    observed = hmmviz.sample(model, 5_000, seed=2).observed
    delta, _, alpha, beta = (table[times] for table in plain_tables(model, observed))
    assert_allclose(decode(model, observed).log_delta_over(times), delta, rtol=1e-10)
    assert_allclose(posteriors(model, observed).log_alpha_over(times), alpha, rtol=1e-10)
    assert_allclose(posteriors(model, observed).log_beta_over(times), beta, rtol=1e-10)


@pytest.mark.parametrize("time", [0, 4_095, 4_096, 4_999])
def test_one_tie_is_found_anywhere_in_a_long_sequence(time):
    model = hmmviz.HMM([0.5, 0.5], np.full((2, 2), 0.5), [[0.6, 0.1, 0.3], [0.1, 0.6, 0.3]])
    observed = np.arange(5_000) % 2
    assert decode(model, observed).is_unique
    observed[time] = 2
    assert not decode(model, observed).is_unique
