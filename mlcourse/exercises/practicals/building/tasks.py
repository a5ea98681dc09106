"""The four checks of "Build it", by name."""

from mlcourse.exercises.practicals.building.pipeline import judge_pipeline
from mlcourse.exercises.practicals.building.search import judge_nested, judge_search
from mlcourse.exercises.practicals.building.threshold import judge_threshold

BUILDS = {
    "build_pipeline": judge_pipeline,
    "build_search": judge_search,
    "build_nested": judge_nested,
    "build_threshold": judge_threshold,
}
