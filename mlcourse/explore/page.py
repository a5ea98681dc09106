"""A figure as HTML that needs no kernel and no network."""

import json
from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from typing import Any

from mlcourse.explore.controls import PLAY_INTERVAL, Control
from mlcourse.explore.states import States, asset, full_screen_button, panels, readout, style_sheet


def web_page(title: str, controls: Sequence[Control], states: States) -> str:
    """Return a still of the first state, with the controls, data and script that move it."""
    data = {
        "texts": [control.texts for control in controls],
        "interval": PLAY_INTERVAL,
        "readouts": [state.readout for state in states.values()],
        **share_pieces(states),
    }
    # Only "</" and "<!" could end the script element early.
    payload = (
        json.dumps(data, separators=(",", ":")).replace("</", r"<\/").replace("<!", r"<\u0021")
    )
    label_width = max(len(control.label) for control in controls)
    first = states[tuple(control.start for control in controls)]
    return (
        '<div class="explore explore-page tex2jax_ignore mathjax_ignore" role="group" '
        f'aria-label="{escape(title)}">'
        f'{style_sheet("small_screens.css")}<div class="explore-desk">'
        f'<div class="explore-controls" style="--label:{label_width}ch" hidden>'
        f"{''.join(map(native_input, controls))}</div>"
        f"{settings(controls)}{readout(first, states)}</div>"
        f"{panels(first)}{full_screen_button(controls)}"
        f'<script type="application/json">{payload}</script>'
        f"<script>{asset('player.js')}</script></div>"
    )


def settings(controls: Sequence[Control]) -> str:
    """Return the line that stands in for the controls on paper. The script keeps it up to date."""
    pairs = []
    for control in controls:
        value = control.text(control.start)
        pairs.append(f"{escape(control.label)}: <span>{escape(value)}</span>")
    return f'<div class="explore-settings">{" · ".join(pairs)}</div>'


def share_pieces(states: States) -> dict[str, Any]:
    """Store each distinct piece once.

    Slot ``j`` lists the number of each state's ``j``-th piece, or one number if they all agree.
    """
    numbers: dict[str, int] = {}
    slots = []
    for pieces in zip_longest(*(state.pieces for state in states.values()), fillvalue=""):
        slot = [numbers.setdefault(piece, len(numbers)) for piece in pieces]
        slots.append(slot if len(set(slot)) > 1 else slot[:1])
    return {"pieces": list(numbers), "slots": slots}


def native_input(control: Control) -> str:
    """Return a labelled input. The label wraps it, so no id is needed and none can clash."""
    label, texts = escape(control.label), [escape(text) for text in control.texts]
    shared = f'aria-label="{label}" autocomplete="off"'
    if control.kind == "menu":
        options = "".join(
            f'<option value="{i}"{" selected" * (i == control.start_index)}>{text}</option>'
            for i, text in enumerate(texts)
        )
        field = f"<select {shared}>{options}</select>"
    else:
        field = (
            f'<input type="range" {shared} min="0" max="{len(texts) - 1}" '
            f'value="{control.start_index}"><span class="explore-value" aria-hidden="true" '
            f'style="--value:{max(map(len, control.texts))}ch"></span>'
        )
    buttons = ""
    if control.kind == "stepper":
        buttons = (
            '<div class="explore-buttons"><button type="button">Previous</button>'
            '<button type="button">Play</button><button type="button">Next</button></div>'
        )
    return f'<div class="explore-control"><label><span>{label}</span>{field}</label>{buttons}</div>'
