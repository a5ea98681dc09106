"""Confine a kernel: it reads Python and its own folder, writes only there, and has no network.

It can start no process either, so killing the kernel ends all that a submission began.
"""
