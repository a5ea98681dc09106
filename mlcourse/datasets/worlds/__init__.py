"""Worlds whose truth we know. Each draws a table, and the rows that a model will meet in use."""
