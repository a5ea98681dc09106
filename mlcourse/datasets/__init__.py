"""Data for the course: three generated sets, two real tables, and worlds whose truth we know."""

from mlcourse.datasets.diabetes import load_diabetes_screening
from mlcourse.datasets.generated import make_gaussians, make_noisy, make_separable
from mlcourse.datasets.penguins import load_penguins
from mlcourse.datasets.worlds.dependent import CopyWorld, DriftWorld, SubjectWorld
from mlcourse.datasets.worlds.recorded import GapWorld, HindsightWorld, PopulationWorld
from mlcourse.datasets.worlds.world import World

__all__ = [
    "CopyWorld",
    "DriftWorld",
    "GapWorld",
    "HindsightWorld",
    "PopulationWorld",
    "SubjectWorld",
    "World",
    "load_diabetes_screening",
    "load_penguins",
    "make_gaussians",
    "make_noisy",
    "make_separable",
]
