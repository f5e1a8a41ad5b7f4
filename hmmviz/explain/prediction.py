"""A belief, and the observation that it predicts, in words."""

from collections.abc import Sequence

import numpy as np

from ..engine.arrays import Floats
from ..engine.model import HMM
from ..language.messages import Translator
from ..language.numbers import number

_MOST_NAMED = 6


def distribution_text(names: Sequence[str], chances: Floats, tr: Translator, digits: int) -> str:
    """The likeliest few, in their own order."""
    shown = sorted(np.argsort(-chances, kind="stable")[:_MOST_NAMED].tolist())
    texts = [f"P({names[k]}) = {number(float(chances[k]), digits)}" for k in shown]
    return tr("common.comma").join([*texts, "…"] if len(names) > len(shown) else texts)


def observation_text(model: HMM, belief: Floats, tr: Translator, digits: int) -> str:
    expected = model.family.predict(belief)
    if model.symbols:
        return distribution_text(model.symbols, expected, tr, digits)
    mean, sd = (number(value, digits) for value in expected.tolist())
    return tr("filtering.mean_and_sd", mean=mean, sd=sd)
