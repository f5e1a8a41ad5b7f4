"""The parts of the forward-backward page."""
