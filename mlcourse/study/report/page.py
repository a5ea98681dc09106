"""Gather the report's evidence, and have the template lay it out."""

import warnings

from mlcourse.study.comparing.running import steady_fitting
from mlcourse.study.concluding.findings import Findings
from mlcourse.study.report import methods, scores
from mlcourse.study.report.conclusion import conclusion
from mlcourse.study.report.directions import directions
from mlcourse.study.report.features import features_by_class
from mlcourse.study.report.importance import importance_bars, measure_importance
from mlcourse.study.report.layout import render
from mlcourse.study.report.summary import summarise

MOST_DESCRIBED = 60


def report_page(findings: Findings) -> str:
    """Return the whole report as HTML."""
    from mlcourse.study.report.figures import draw_figures  # Only a report needs matplotlib.

    # The learning curve fits on a few rows, and importance scores scrambled ones. Models complain.
    with steady_fitting(), warnings.catch_warnings(action="ignore"):
        importance = measure_importance(findings)
        pushes = directions(findings, importance)
        pictures = draw_figures(findings)

    main_features = set(importance.names[:MOST_DESCRIBED])
    described = [name for name in findings.training.features if name in main_features]
    return render(
        "report.html",
        facts=findings.facts,
        goal=findings.goal,
        conclusion=conclusion(findings),
        measures=scores.every_measure(findings),
        dominant=importance.dominant_feature(),
        directions=pushes,
        summary=summarise(findings.facts, findings.training, {}),
        features_by_class=features_by_class(findings, described),
        n_described=len(described),
        n_features=findings.training.features.shape[1],
        comparison=scores.comparison(findings),
        by_class=scores.by_class(findings),
        confusion=scores.confusion(findings),
        within=scores.within_categories(findings, importance.names),
        pictures=pictures,
        importance=importance,
        bars=importance_bars(importance, findings.goal),
        methods=methods.methods_paragraph(findings),
        settings=methods.settings_tried(findings),
        final_model=methods.final_model(findings),
        program=methods.lines_to_reproduce(findings),
    )
