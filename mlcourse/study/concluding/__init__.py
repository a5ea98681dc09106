"""The chosen model and its one test. Start with ``outcome.py``."""
