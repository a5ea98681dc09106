import json
import re
import sys
from types import ModuleType

import ipywidgets
import pytest

from mlcourse import explore
from mlcourse.explore.controls import Control
from mlcourse.explore.figure import Figure
from mlcourse.explore.live import live_widget
from mlcourse.explore.page import web_page
from mlcourse.explore.states import State

NAMES = [name for name in explore.__all__ if name != "experiments"]
live = pytest.mark.skipif(ipywidgets.__version__.startswith("7."), reason="needs ipywidgets 8")


def page_of(figure):
    return web_page(figure.title, figure.controls, figure.states)


def data_in(page):
    return json.loads(re.search(r'"application/json">(.*?)</script>', page).group(1))


@live
def test_one_output_carries_a_widget_and_a_page(built, capsys):
    bundle = built("kfold")._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.jupyter.widget-view+json", "text/html", "text/plain"}
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("version", "colab"), [("7.7.1", True), ("7.7.1", False), ("8.1.9", True)])
def test_colab_and_ipywidgets_7_get_the_page_alone(built, monkeypatch, version, colab):
    monkeypatch.setattr(ipywidgets, "__version__", version)
    monkeypatch.delattr(ipywidgets, "VBox")  # Even an unseen widget would be sent to the browser.
    if colab:
        monkeypatch.setitem(sys.modules, "google.colab", ModuleType("google.colab"))
    for name in ("training_stepper", "threshold"):
        bundle = built(name)._repr_mimebundle_()
        assert set(bundle) == {"text/html", "text/plain"}
        assert len(data_in(bundle["text/html"])["readouts"]) == len(built(name).states)


def test_an_error_in_any_state_stops_the_cell():
    with pytest.raises(ZeroDivisionError):
        Figure("Inverses", [Control("x", [1, 0], 1)], lambda x: State(f"{1 / x}"))


@pytest.mark.parametrize("name", NAMES)
def test_the_page_is_small_stands_alone_and_holds_every_state(built, name):
    figure = built(name)
    page = page_of(figure)
    assert len(page.encode()) <= 500_000
    assert not re.search(r"https?:|\ssrc=|\sid=|\bnan\b", page)
    data = data_in(page)
    for n, state in enumerate(figure.states.values()):
        pieces = [data["pieces"][slot[n % len(slot)]] for slot in data["slots"]]
        assert "".join(pieces) == "".join(state.pieces)
        assert data["readouts"][n] == state.readout


def test_text_cannot_end_the_script():
    awkward = "</script><!-- <script> & 'so' on"
    page = page_of(Figure(awkward, [Control(awkward, [awkward], awkward, "menu")], State))
    assert page.count("</script>") == 2
    assert "<!--" not in page
    assert data_in(page)["readouts"] == [awkward]


@live
@pytest.mark.parametrize("name", NAMES)
def test_the_live_picture_follows_every_control(built, name):
    figure = built(name)
    top, picture, _ = live_widget(figure.controls, figure.states).children
    rows = top.children
    assert "<style" not in picture.value  # Sent with each redraw, it slows the whole notebook.
    values = [control.start for control in figure.controls]
    for i, (row, control) in enumerate(zip(rows, figure.controls, strict=True)):
        assert row.children[0].description == control.label
        for value in control.values:
            row.children[0].value = values[i] = value
            state = figure.states[tuple(values)]
            assert "".join(state.pieces) in picture.value
            assert f">{state.readout}<" in picture.value.replace("&#x27;", "'")


@live
def test_live_buttons_step_and_stop_at_the_ends():
    figure = Figure("Steps", [Control("Step", "abc", "b", "stepper")], State)
    top, picture, _ = live_widget(figure.controls, figure.states).children
    (row,) = top.children
    slider, previous, play, following, clock = row.children
    assert not play.value
    assert not clock.playing
    seen = ""
    for button in [following, following, previous, previous, previous]:
        button.click()
        seen += slider.value
    assert seen == "ccbaa"
    assert ">a<" in picture.value
