"""A pinned problem against the current one."""

import streamlit as st

from ...analysis.decoders import differences, gamma_change
from ...charts import heatmaps, paths
from ...charts.heatmaps import Span
from ...engine.errors import InputError
from ...engine.forward_backward import Posteriors, forward_backward
from ...engine.viterbi import Viterbi, viterbi
from ...language.numbers import decimals
from ...problem.draft import Draft
from ...problem.translation import translated
from .. import controls
from ..current import Current, chosen_index
from ..display import chart, say

_NOTICEABLE = 5e-4


def _solved(draft: Draft, index: int) -> tuple[Viterbi, Posteriors]:
    model, sequence = draft.model(), draft.sequences[index] if draft.sequences else ()
    return viterbi(model, sequence), forward_backward(model, sequence)


def show(current: Current, span: Span) -> None:
    visitor, tr, states = current.visitor, current.visitor.tr, current.model.states
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.button(tr("pin.pin"), "pin", lambda: setattr(visitor, "pinned", visitor.draft))
        say(tr("pin.how" if visitor.pinned is None else "pin.pinned"))
    if visitor.pinned is None:
        return
    pinned = translated(visitor.pinned, tr)
    if pinned.states != states:
        say(tr("pin.other_states"), "warning")
        return
    try:
        index = min(chosen_index(visitor), len(pinned.sequences) - 1)
        best, posterior = visitor.memo("pin", (pinned, index), lambda: _solved(pinned, index))
    except InputError as error:
        say(error.message(tr), "warning")
        return
    change, step, state = gamma_change(posterior, current.posterior)
    changed = differences(best.path[: len(change)], current.best.path[: len(change)])
    scores = {
        "before": current.probability(best.log_probability),
        "after": current.probability(current.best.log_probability),
    }
    say(tr("pin.changed" if changed else "pin.same", steps=[k + 1 for k in changed], **scores))
    chart(
        paths.bands(span, {tr("pin.before"): best.path, tr("pin.after"): current.best.path}),
        "pin.paths",
    )
    if change[step, state] > -_NOTICEABLE:
        say(tr("pin.same_gamma"))
        return
    before, after = (
        decimals(float(result.gamma[step, state]), 3) for result in (posterior, current.posterior)
    )
    say(tr("pin.largest", state=states[state], step=step + 1, before=before, after=after))
    if shared := range(span.times.start, min(span.times.stop, len(change))):
        chart(
            heatmaps.change_heatmap(
                Span(span.model, span.observed, shared), change, tr("pin.gamma")
            ),
            "pin.gamma",
        )
