"""Which rows go where. Start with ``split.py``, and then ``folds.py``."""
