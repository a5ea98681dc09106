"""Run one notebook in a kernel of its own, and judge its answers."""
