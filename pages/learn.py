"""Learn: Baum-Welch's curve and result first, and its insides on request."""

from functools import partial

from hmmviz import InputError
from hmmviz.ui import controls
from hmmviz.ui.current import PageEnded, model_of, refuse
from hmmviz.ui.display import say
from hmmviz.ui.learn import choices, comparisons, outcome, run_views, running, sizes
from hmmviz.ui.visitor import current_visitor

VIEWS = {
    "result": outcome.show,
    "values": run_views.values,
    "replay": run_views.replay,
    "convergence": run_views.convergence,
    "restarts": run_views.restarts,
    "methods": comparisons.other_methods,
    "experiment": comparisons.fresh_data,
}

visitor = current_visitor()
tr = visitor.tr
try:
    model = model_of(visitor)
except InputError as error:
    refuse(visitor, error)

say(tr("learn.lead"), "lead")
with controls.toolbar():
    plan = choices.choose(visitor, model)
    controls.button(tr("learn.train"), "train", partial(running.train, visitor), primary=True)
    sizes.button(visitor)
if plan.start == "typed":
    choices.typed_start(visitor, expanded=visitor.draft.training_start is None)

try:
    experiment = running.experiment_of(visitor, plan, model)
    runs = running.results(visitor, experiment)
except InputError as error:
    visitor.view.learn.trained = False
    refuse(visitor, error)

if model.is_rounded and not model.partial:
    say(tr("common.rescaled"), "faint")
if visitor.view.learn.sizes:
    sizes.show(visitor, experiment)
if not runs:
    if visitor.adoption is not None and visitor.adoption.tables == visitor.draft.tables:
        say(tr("learn.adopted"), "info")
    outcome.before_training(visitor, experiment)
    raise PageEnded

matched = running.chosen_run(visitor, experiment, runs)
outcome.verdict(visitor, matched)
view = controls.segments(
    visitor.view.learn, "tab", tr("common.view"), {key: tr(f"{key}.name") for key in VIEWS}
)
VIEWS[view](visitor, matched, runs)
