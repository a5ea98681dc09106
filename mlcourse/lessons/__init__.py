"""What only a chapter uses: its diagrams, and the checks on its text."""

from mlcourse.lessons.bands import plot_bands
from mlcourse.lessons.claims import claim
from mlcourse.lessons.confusion import plot_four_counts, plot_three_shares
from mlcourse.lessons.decisions import (
    plot_against_truth,
    plot_columns,
    plot_reliability,
    plot_sweep,
)
from mlcourse.lessons.diagrams import plot_pocket_flowchart, plot_workflow
from mlcourse.lessons.estimates import plot_errors, plot_gaps, plot_grid_growth
from mlcourse.lessons.geometry import plot_margin, plot_neuron, plot_update, plot_weights
from mlcourse.lessons.intervals import plot_counts, plot_coverage, plot_intervals, plot_leads
from mlcourse.lessons.learning import plot_capacity, plot_error_curves, plot_many_boundaries
from mlcourse.lessons.nested import plot_nested_folds
from mlcourse.lessons.race import plot_race
from mlcourse.lessons.ranges import plot_ranges
from mlcourse.lessons.wave import can_separate, chance_of_separating, make_wave, wave_side

__all__ = [
    "can_separate",
    "chance_of_separating",
    "claim",
    "make_wave",
    "plot_against_truth",
    "plot_bands",
    "plot_capacity",
    "plot_columns",
    "plot_counts",
    "plot_coverage",
    "plot_error_curves",
    "plot_errors",
    "plot_four_counts",
    "plot_gaps",
    "plot_grid_growth",
    "plot_intervals",
    "plot_leads",
    "plot_many_boundaries",
    "plot_margin",
    "plot_nested_folds",
    "plot_neuron",
    "plot_pocket_flowchart",
    "plot_race",
    "plot_ranges",
    "plot_reliability",
    "plot_sweep",
    "plot_three_shares",
    "plot_update",
    "plot_weights",
    "plot_workflow",
    "wave_side",
]
