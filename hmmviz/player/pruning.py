"""Keep the best edge into each node and delete the rest: shared by Viterbi and shortest paths."""

from collections.abc import Callable

from ..analysis.survivors import Survivors
from .scene import Phase
from .script import Script, Situation


def contest(script: Script, section: str, node: Situation, phase: Phase, *lines: str) -> list[int]:
    """Offer a node's candidates, then judge them, in the words of a section of the messages."""
    offer, verdict = ("offer", "prune") if node.terms > 1 else ("offer_one", "prune_one")
    verdict = script.say(f"{section}.{'tie' if node.is_tied else verdict}")
    return [
        script.template("offer", script.say(f"{section}.{offer}")),
        script.template(phase, verdict, *lines, ask=script.say("practice.survivor")),
    ]


def dead_ends(script: Script, survivors: Survivors) -> Callable[[int], None]:
    """What closes a column with a step of its own, if some survivors now lead nowhere."""
    fading, merged = set(survivors.fades.ravel().tolist()), survivors.merged.tolist()
    plain = script.say("pruning.fade")
    fade = script.template("fade", plain)
    merge = script.template("fade", script.say("pruning.merge"), discreet=plain)

    def close(time: int) -> None:
        if (layer := time - script.board["origin"] - script.has_prior) in fading:
            script.step(merge if layer > merged[layer] > merged[layer - 1] else fade, time)

    return close
