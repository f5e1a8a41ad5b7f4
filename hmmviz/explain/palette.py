"""A state's colour, the same in every picture."""

# Okabe and Ito's palette for colour-blind readers, with grey in place of black.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999")


def colour(state: int) -> str:
    """Colours repeat after eight states, so a name or a number always goes with them."""
    return _COLOURS[state % len(_COLOURS)]


def ink(state: int) -> str:
    """The colour of text that is legible on `colour(state)`."""
    return "#ffffff" if state % len(_COLOURS) == 0 else "#000000"
