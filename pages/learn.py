"""Learn: Baum-Welch's curve and result first, and its insides on request."""

from functools import partial

from hmmviz import InputError
from hmmviz.ui import controls
from hmmviz.ui.current import PageEnded, model_of, refuse
from hmmviz.ui.learn import beyond, choices, inside, outcome, session
from hmmviz.ui.markup import say
from hmmviz.ui.visitor import visitor

VIEWS = {
    "result": outcome.show,
    "values": inside.values,
    "replay": inside.replay,
    "convergence": inside.convergence,
    "restarts": inside.restarts,
    "methods": beyond.other_methods,
    "experiment": beyond.experiment,
}

v = visitor()
t = v.t
try:
    model = model_of(v)
except InputError as error:
    refuse(v, error)

say(t("learn.lead"), "lead")
with controls.toolbar():
    plan = choices.choose(v, model)
    controls.button(t("learn.train"), "train", partial(session.train, v), primary=True)
if plan.start == "typed":
    choices.typed_start(v, expanded=v.draft.training_start is None)

try:
    setup = session.setup_of(v, plan, model)
    runs = session.results(v, setup)
except InputError as error:
    v.view.learn.trained = False
    refuse(v, error)

if model.is_rounded and not model.partial:
    say(t("common.rescaled"), "faint")
if not runs:
    if v.adoption is not None and v.adoption.tables == v.draft.tables:
        say(t("learn.adopted"), "info")
    outcome.before_training(v, setup)
    raise PageEnded

matched = session.chosen_run(v, setup, runs)
outcome.verdict(v, matched)
view = controls.segments(
    v.view.learn, "tab", t("common.view"), {key: t(f"{key}.name") for key in VIEWS}
)
VIEWS[view](v, matched, runs)
