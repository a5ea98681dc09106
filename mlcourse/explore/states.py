"""What a figure shows for one setting of its controls, and the HTML around it."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import Any

from mlcourse.explore.controls import Control


class State:
    """A sentence and the panels that it describes.

    The picture is kept as pieces of markup, cut so that whatever does not move is the same
    piece in every state. Joined, they are the still, the live view and the script's drawing.
    """

    def __init__(self, readout: str, *panels: list[str]) -> None:
        self.readout = readout
        self.pieces = [piece for panel in panels for piece in panel]


States = dict[tuple[Any, ...], State]


def readout(state: State, states: States) -> str:
    """Return the HTML of a state's sentence."""
    # Room is kept for the longest readout, so that the panels never jump as the text changes.
    longest = max((other.readout for other in states.values()), key=len)
    return (
        f'<div class="explore-readout" data-longest="{escape(longest)}">'
        f'<div role="status" aria-live="polite">{escape(state.readout)}</div></div>'
    )


def panels(state: State) -> str:
    """Return the HTML of a state's panels."""
    return f'<div class="explore-panels">{"".join(state.pieces)}</div>'


def style_sheet(own: str) -> str:
    """Return a style element with what both forms of a figure need, and one form's ``own`` file."""
    return f"<style>{asset('figure.css')}{asset('full_screen.css')}{asset(own)}</style>"


def full_screen_button(controls: Sequence[Control]) -> str:
    """Return the button, after the keys and the second button that full screen shows beside it."""
    keys = ["← → move", "Home, End: first, last"]
    if len(controls) > 1:
        keys.insert(1, "↑ ↓ choose a control")
    if any(control.kind == "stepper" for control in controls):
        keys.append("Space: play, pause")
    return (
        f'<div class="explore-full"><span class="explore-keys">{" · ".join(keys)} · Esc: close'
        '</span><button type="button" class="explore-turn">Other panels'
        '<span class="explore-keys"> (P)</span></button>'
        f'<button type="button" onclick="{escape(asset("full_screen.js"))}">Full screen</button>'
        "</div>"
    )


def asset(name: str) -> str:
    """Return the text of a style sheet or a script that ships beside this file."""
    return files("mlcourse.explore").joinpath(name).read_text(encoding="utf-8")
