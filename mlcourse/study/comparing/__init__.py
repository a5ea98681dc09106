"""The models, compared on the training rows. Start with ``comparison.py``."""
