"""Run a student's answer under watch, and read its result as plain values."""
