"""Give `Study` each audit's tables and no hint. Does it ask, and if not, is it right?

python benchmarks/audit_study.py [--tables 10] [AUDIT ...]

Where it asks nothing, it compares a line with nearest neighbours, and concludes. Its test
accuracy is the claim. The table printed in Markdown sets that against the truth on new rows.
"""

import argparse
import io
from collections import Counter
from contextlib import redirect_stdout

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from mlcourse import Study
from mlcourse.exercises.practicals.auditing.settings import AUDITS


def claim_and_truth(study, new_rows):
    """Conclude. The truth is NaN if the model refuses the new rows."""
    with redirect_stdout(io.StringIO()):
        study.compare({"line": LogisticRegression(), "neighbours": KNeighborsClassifier()})
        result = study.conclude()
    tested = result.predictions()
    claim = np.mean(tested["label"] == tested["prediction"])
    try:
        predicted = result.model.predict(new_rows.drop(columns="label"))
    except ValueError:
        return claim, np.nan
    return claim, np.mean(predicted == new_rows["label"])


def row(audit, tables):
    """Return one audit's line of the table."""
    asked, concluded = Counter(), []
    for number in range(tables):
        table, new_rows = audit.draw(number)
        study = Study(table, "label")
        asked.update(list(study.questions))
        if not study.questions:
            concluded.append(claim_and_truth(study, new_rows))
    questions = ", ".join(f"{key} ({count})" for key, count in asked.items())
    outcome = " | | "
    if concluded:
        claims, truths = np.array(concluded).T
        refused = np.isnan(truths)
        truth = "" if refused.all() else f"{truths[~refused].mean():.0%}"
        outcome = f"{claims.mean():.0%} | {truth} | {refused.sum()}"
    return f"| {audit.name} | {questions} | {len(concluded)} of {tables} | {outcome} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audits", nargs="*", default=list(AUDITS))
    parser.add_argument("--tables", type=int, default=10)
    options = parser.parse_args()
    print("| Audit | Questions | Concluded | Claimed | True | New rows refused |")
    print("|---" * 6 + "|")
    for name in options.audits:
        print(row(AUDITS[name], options.tables), flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
