"""Reading what people paste and save.

A module for each syntax accounts for the whole of a text, or declines it. Each gives a `Sheet` of
cells. `tables`, `sequences` and `scripts` then say what those cells mean, or ask.
"""
