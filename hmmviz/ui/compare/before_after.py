"""A pinned problem against the current one."""

import streamlit as st

from ...charts import heatmaps, paths
from ...charts.heatmaps import Span
from ...engine.comparing import differences, gamma_change
from ...engine.decoding import Viterbi, viterbi
from ...engine.errors import InputError
from ...engine.posterior import Posteriors, forward_backward
from ...formats.draft import Draft
from ...text.numbers import decimals, probability
from ...text.translation import translated
from .. import controls
from ..current import Current, chosen_index
from ..markup import chart, say

_NOTICEABLE = 5e-4


def _solved(draft: Draft, index: int) -> tuple[Viterbi, Posteriors]:
    model, sequence = draft.model(), draft.sequences[index] if draft.sequences else ()
    return viterbi(model, sequence), forward_backward(model, sequence)


def show(current: Current, span: Span) -> None:
    v, t, states = current.v, current.v.t, current.model.states
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.button(t("pin.pin"), "pin", lambda: setattr(v, "pinned", v.draft))
        say(t("pin.how" if v.pinned is None else "pin.pinned"))
    if v.pinned is None:
        return
    pinned = translated(v.pinned, t)
    if pinned.states != states:
        say(t("pin.other_states"), "warning")
        return
    try:
        index = min(chosen_index(v), len(pinned.sequences) - 1)
        best, posterior = v.memo("pin", (pinned, index), lambda: _solved(pinned, index))
    except InputError as error:
        say(t.error(error), "warning")
        return
    change, step, state = gamma_change(posterior, current.posterior)
    changed = differences(best.path[: len(change)], current.best.path[: len(change)])
    scores = {
        "before": probability(best.log_probability),
        "after": probability(current.best.log_probability),
    }
    say(t("pin.changed" if changed else "pin.same", steps=[k + 1 for k in changed], **scores))
    chart(
        paths.bands(span, {t("pin.before"): best.path, t("pin.after"): current.best.path}),
        "pin.paths",
    )
    if change[step, state] > -_NOTICEABLE:
        say(t("pin.same_gamma"))
        return
    before, after = (
        decimals(float(result.gamma[step, state]), 3) for result in (posterior, current.posterior)
    )
    say(t("pin.largest", state=states[state], step=step + 1, before=before, after=after))
    if shared := range(span.times.start, min(span.times.stop, len(change))):
        chart(
            heatmaps.change_heatmap(Span(span.model, span.codes, shared), change, t("pin.gamma")),
            "pin.gamma",
        )
