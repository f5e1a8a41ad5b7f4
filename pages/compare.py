"""Compare: the approximate algorithm against Viterbi, and further views on request."""

from hmmviz.ui import controls
from hmmviz.ui.compare import before_after, decoders, my_path, ranked, tipping, trials
from hmmviz.ui.current import require_current
from hmmviz.ui.markup import say
from hmmviz.ui.visitor import visitor

VIEWS = {
    "decoders": decoders.side_by_side,
    "ranked": ranked.show,
    "mine": my_path.show,
    "pin": before_after.show,
    "tipping": tipping.show,
    "trials": trials.show,
}

v = visitor()
t = v.t
current = require_current(v, possible=True)

choices = {"first": t("compare.name")} | {key: t(f"{key}.name") for key in VIEWS}
view = controls.segments(v.view.compare, "tab", t("common.view"), choices)
say(t("compare.lead" if view == "first" else f"{view}.lead"), "lead")
VIEWS.get(view, decoders.against_viterbi)(current, current.span())
