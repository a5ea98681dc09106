"""The checks of the sheets "Build it" and "Audit it", which need scikit-learn and pandas.

These files say what is wrong with each audit. If you are working on one, read no further.
"""
