"""Explain a wrong answer: its cause, what else is true of it, and the steps."""
