import io
import pickle
import re
from importlib.resources import files

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_hex
from matplotlib.legend import Legend

from mlcourse.plots import palette, panels, plot_data, plot_line

X = [[0, 0], [4, 3]]


def legends(figure):
    """The words of each legend that is drawn."""
    figure.draw_without_rendering()
    shown = filter(Legend.get_visible, figure.findobj(Legend))
    return [[text.get_text() for text in legend.texts] for legend in shown]


def test_type_and_colours_are_those_of_the_interactive_figures():
    css = files("mlcourse.explore").joinpath("figure.css").read_text(encoding="utf-8")
    colours = dict(re.findall(r"--(ink|faint|rule): (#\w+)", css)[:3])  # the light theme's
    with plt.style.context("dark_background"):
        ax = plot_data(X, [0, 1])
        ax.set_title("Title")
        ax.figure.draw_without_rendering()
    number, grid = ax.get_xticklabels()[-1], ax.get_xgridlines()[-1]
    assert (
        to_hex(ax.title.get_color()) == to_hex(ax.xaxis.label.get_color()) == to_hex(colours["ink"])
    )
    assert (number.get_color(), grid.get_color()) == (colours["faint"], colours["rule"])
    pixels = [round(text.get_size() * 96 / 72) for text in (ax.title, ax.xaxis.label, number)]
    assert pixels == [15, 13, 12]
    # Opaque, or the text would be lost in an editor's dark theme.
    assert ax.figure.get_facecolor() == ax.get_facecolor() == (1, 1, 1, 1)
    assert grid.get_visible() and not any(spine.get_visible() for spine in ax.spines.values())
    assert ax.figure.get_figwidth() == palette.FIGURE_SIZE[0]


def test_panels_share_one_legend_however_often_they_are_drawn():
    left, right = panels(1, 2)
    plot_data(X, ["a", "b"], ax=left)
    plot_line([1, 1], -3, ax=plot_data(X, ["a", "b"], ax=right), label="mine")
    assert legends(left.figure) == [["a", "b", "mine"]]
    left.figure.savefig(io.BytesIO(), bbox_inches="tight", dpi=20)  # as a notebook does
    assert legends(pickle.loads(pickle.dumps(left.figure))) == [["a", "b", "mine"]]


def test_legends_stay_apart_if_one_name_has_two_colours():
    left, right = panels(1, 2)
    plot_data(X, ["a", "b"], ax=left)
    plot_data(X, ["b", "c"], ax=right)
    assert legends(left.figure) == [["a", "b"], ["b", "c"]]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda ax: ax.get_legend().remove(), []),
        (lambda ax: ax.get_legend().set_visible(False), []),
        (lambda ax: ax.legend(["x", "y"], loc="upper left"), [["x", "y"]]),
    ],
)
def test_the_user_can_still_remove_hide_or_replace_the_legend(change, expected):
    ax = plot_data(X, ["a", "b"])
    change(ax)
    assert legends(ax.figure) == expected


def test_the_users_own_axes_keep_their_style_and_get_their_own_legend(ax):
    plot_data(X, ["a", "b"], ax=ax)
    assert legends(ax.figure) == [["a", "b"]] and not ax.figure.legends
    assert ax.spines["top"].get_visible()
