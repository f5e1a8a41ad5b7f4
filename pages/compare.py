"""Compare: the approximate algorithm against Viterbi, and further views on request."""

from hmmviz.ui import controls
from hmmviz.ui.compare import before_after, decoders, my_path, ranked, tipping, trials
from hmmviz.ui.current import require_current
from hmmviz.ui.display import say
from hmmviz.ui.visitor import current_visitor

VIEWS = {
    "decoders": decoders.side_by_side,
    "ranked": ranked.show,
    "mine": my_path.show,
    "pin": before_after.show,
    "tipping": tipping.show,
    "trials": trials.show,
}

visitor = current_visitor()
tr = visitor.tr
current = require_current(visitor, possible=True)

choices = {"first": tr("compare.name")} | {key: tr(f"{key}.name") for key in VIEWS}
with controls.toolbar():
    view = controls.segments(visitor.view.compare, "tab", tr("common.view"), choices)
    controls.digits()
say(tr("compare.lead" if view == "first" else f"{view}.lead"), "lead")
VIEWS.get(view, decoders.against_viterbi)(current, current.span())
