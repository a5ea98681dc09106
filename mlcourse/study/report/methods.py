"""How the study was done: a paragraph for a thesis, and the lines that run it again."""

import platform
from importlib.metadata import distributions

from sklearn.base import BaseEstimator
from sklearn.model_selection import FixedThresholdClassifier, ParameterGrid

from mlcourse.study.comparing.leaderboard import choose_model
from mlcourse.study.comparing.models import Candidate, make_candidate, usual_models
from mlcourse.study.concluding.findings import Findings
from mlcourse.study.report.layout import Grid, counted


def methods_paragraph(findings: Findings) -> str:
    """Say what was done, in the past tense."""
    facts, goal = findings.facts, findings.goal
    n_features = findings.training.features.shape[1]
    tuned = "hyperparameters and decision threshold" if goal.tunes_threshold else "hyperparameters"
    scaling = "Platt" if goal.two_classes else "temperature"
    resampled = ""
    if findings.outcome.groups is not None:
        wholes = "stretches of time" if facts.time_column else "groups of related rows"
        resampled = f", which treats {wholes} as wholes"
    sentences = [
        f"We predicted {facts.label!r} from {counted(n_features, 'feature')}.",
        _test_rows(findings),
        "Duplicated rows were kept on one side of every split." if facts.n_copies else "",
        f"On the {facts.training.n_rows:,} training rows we compared "
        f"{counted(len(findings.candidates), 'model')} by {goal.measure.title}, in nested "
        f"cross-validation with {len(findings.folds)} outer folds.",
        f"Each model's {tuned} were chosen on up to three inner folds.",
        "Missing numbers were replaced by the median and marked by an indicator, numbers were "
        "standardised, and categories were one-hot encoded, all within each fold.",
        f"The chosen model ({findings.name}) was tuned again and fitted on all the training rows.",
        f"Its probabilities were calibrated by {scaling} scaling of cross-validated scores.",
        f"It was then evaluated on the test rows, with a 95% interval{resampled}, and compared on "
        "the same rows with the best constant prediction.",
        "An earlier study had already been tested on these data." if findings.cautions else "",
        f"We used {versions()}, with seed {goal.seed}.",
    ]
    return " ".join(sentence for sentence in sentences if sentence)


def _test_rows(findings: Findings) -> str:
    facts = findings.facts
    rows = counted(facts.test.n_rows, "row")
    if facts.own_test:
        return f"A separate table of {rows} was set aside for testing."
    if facts.time_column is not None:
        return (
            f"The latest {rows} ({facts.test.period}) were set aside for testing, and every fold "
            f"was validated on later rows than it was trained on."
        )
    if facts.has_groups:
        return (
            f"We set aside {rows} for testing, from {facts.test.n_groups:,} values of "
            f"{facts.group_column!r}. No value was on both sides of any split."
        )
    return f"We set aside {rows} for testing, at random within each class."


def versions() -> str:
    """Name Python and the main packages, with their versions."""
    named = [f"Python {platform.python_version()}"]
    for name in ["mlcourse", "scikit-learn", "numpy", "scipy", "pandas"]:
        installed = [package.version for package in distributions(name=name)]
        named.append(" ".join([name, *installed[:1]]))
    return ", ".join(named)


def settings_tried(findings: Findings) -> Grid:
    """List each model with the settings that it chose from."""
    rows = []
    for name, candidate in findings.candidates.items():
        tried = []
        for setting in ParameterGrid(candidate.grid):
            tried.append(", ".join(f"{key}={value!r}" for key, value in setting.items()))
        rows.append([str(name), "; ".join(tried) or _as_python(candidate.model)])
    return Grid(["Model", "Settings tried"], rows, wordy=(1,))


def final_model(findings: Findings) -> str:
    """Return the tested model with its settings, as Python."""
    model = findings.model.pipeline["model"]
    return _as_python(model.estimator if isinstance(model, FixedThresholdClassifier) else model)


def lines_to_reproduce(findings: Findings) -> str:
    """Return a program that comes to the same conclusion."""
    imports = {"from mlcourse import Study"}
    lines = ["study = Study(", *(f"    {argument}," for argument in findings.arguments), ")"]
    usual = usual_models(len(findings.training))
    own = dict(findings.candidates)
    if all(_is_entered(name, entry, findings) for name, entry in usual.items()):
        lines.append("study.compare()")
        own = {name: candidate for name, candidate in own.items() if name not in usual}
    for name, candidate in own.items():
        imports |= _imports(candidate)
        model = _as_python(candidate.model)
        entry = f"({model}, {candidate.grid!r})" if candidate.grid else model
        lines.append(f"study.compare({{{name!r}: {entry}}})")

    is_leader = findings.name == choose_model(findings.leaderboard, None)
    lines.append(f"result = study.conclude({'' if is_leader else f'model={findings.name!r}'})")
    return "\n".join([*sorted(imports), "", *lines])


def _is_entered(name: str, entry: tuple, findings: Findings) -> bool:
    entered = findings.candidates.get(name)
    return entered is not None and entered.is_same_as(make_candidate(name, entry, findings.goal))


def _imports(candidate: Candidate) -> set[str]:
    """Return an import for each estimator in the candidate, from its public module."""
    lines = set()
    for version in [candidate.model, *candidate.versions]:
        for part in [version, *version.get_params().values()]:
            module = type(part).__module__.split("._")[0]
            if isinstance(part, BaseEstimator) and module != "__main__":
                home = "mlcourse" if module.startswith("mlcourse.") else module
                lines.add(f"from {home} import {type(part).__name__}")
    return lines


def _as_python(model: BaseEstimator) -> str:
    return " ".join(line.strip() for line in model.__repr__(N_CHAR_MAX=100_000).splitlines())
