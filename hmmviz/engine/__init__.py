"""The model and the algorithms, in numpy alone.

The notation is that of Li Hang's *Statistical Learning Methods*: N states, T time steps,
λ = (A, B, π), observations O. Scores are logs, so a product is a sum. Read `viterbi.py`,
`forward_backward.py` and `training.py` in that order. `fast/` only gets their results sooner.
"""
