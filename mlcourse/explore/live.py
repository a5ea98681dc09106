"""A figure as ipywidgets, for a notebook with a running kernel."""

import sys
from collections.abc import Sequence

import ipywidgets as widgets

from mlcourse.explore.controls import PLAY_INTERVAL, Control
from mlcourse.explore.states import States, full_screen_button, panels, readout, style_sheet

BUTTON = {"width": "6.5em"}


def can_be_live() -> bool:
    """Say whether widgets would work here. Ours need ipywidgets 8, which Colab cannot show."""
    return int(widgets.__version__.split(".")[0]) >= 8 and "google.colab" not in sys.modules


def live_widget(controls: Sequence[Control], states: States) -> widgets.VBox:
    """Return a box of a row for each control, the picture, and the full-screen button."""
    label_width = max(len(control.label) for control in controls) + 1
    inputs = [input_widget(control, label_width) for control in controls]
    picture = widgets.HTML().add_class("explore-picture")
    # A widget of its own: replacing a style sheet makes the browser restyle the whole notebook.
    button = widgets.HTML(style_sheet("widgets.css") + full_screen_button(controls))

    def redraw(change: object = None) -> None:
        state = states[tuple(each.value for each in inputs)]
        picture.value = readout(state, states) + panels(state)

    rows = []
    for control, each in zip(controls, inputs, strict=True):
        each.observe(redraw, "value")
        buttons = step_buttons(each) if control.kind == "stepper" else []
        rows.append(widgets.HBox([each, *buttons], layout={"flex_flow": "row wrap"}))
    redraw()
    top = widgets.VBox(rows).add_class("explore-rows")
    return widgets.VBox([top, picture, button]).add_class("explore")


def input_widget(control: Control, label_width: int) -> widgets.Widget:
    """Return a menu or a slider, with room for a label of so many characters."""
    kind = widgets.Dropdown if control.kind == "menu" else widgets.SelectionSlider
    return kind(
        options=list(zip(control.texts, control.values, strict=True)),
        value=control.start,
        description=control.label,
        style={"description_width": f"max(7.5em, {label_width}ch)"},
        layout={"width": "30em", "max_width": "98%"},
    )


def step_buttons(slider: widgets.SelectionSlider) -> list[widgets.Widget]:
    """Return buttons for previous, play and next, and the hidden clock that plays."""
    last = len(slider.options) - 1

    def button(label: str, step: int) -> widgets.Button:
        def move(clicked: widgets.Button) -> None:
            slider.index = min(max(slider.index + step, 0), last)

        made = widgets.Button(description=label, layout=BUTTON)
        made.on_click(move)
        return made

    # Play's own buttons are icons with no name for a screen reader, so it only keeps time.
    clock = widgets.Play(
        value=slider.index, max=last, interval=PLAY_INTERVAL, layout={"display": "none"}
    )
    play = widgets.ToggleButton(description="Play", button_style="primary", layout=BUTTON)
    play.observe(lambda _: setattr(play, "description", "Pause" if play.value else "Play"), "value")
    # Linked in the browser, so that a slow reply from the kernel cannot pull the slider back.
    widgets.jslink((slider, "index"), (clock, "value"))
    widgets.jslink((play, "value"), (clock, "playing"))
    return [button("Previous", -1), play, button("Next", +1), clock]
