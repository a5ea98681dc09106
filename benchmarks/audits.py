"""How steady are the audits' verdicts? Try sound and half-mended answers, as Markdown tables.

python benchmarks/audits.py [--runs 4] [--first-run 0] [AUDIT ...]

Run 0 is the check as a student meets it. Each later run has other tables and other seeds. The
goals: at least 98% of the sound runs pass, at most 2% of the others, and no check takes over 10 s.
"""

import argparse
import time
from functools import partial

import pandas as pd
from audit_answers import ANSWERS
from threadpoolctl import threadpool_limits

from mlcourse.exercises.practicals.auditing.settings import AUDITS
from mlcourse.exercises.practicals.auditing.verdict import FIRST_TABLE, judge_audit


def checked(name, recipe, run):
    """Return the verdict on one answer, its overclaim and true accuracy, and the check's time."""
    began = time.process_time()
    analyse = partial(recipe.analyse, seed=run)
    feedback = judge_audit(AUDITS[name], analyse, first=FIRST_TABLE + 1000 * run)
    yours = [pair for title, pair in feedback.accuracies.items() if title.startswith("Yours")]
    claimed, true = pd.DataFrame(yours).mean()
    return {
        "passed": feedback.passed,
        "explained": "Cause" in feedback.details,
        "overclaim": 100 * (claimed - true),
        "true": 100 * true,
        "seconds": time.process_time() - began,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audits", nargs="*", default=list(ANSWERS))
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--first-run", type=int, default=0)
    options = parser.parse_args()
    runs = range(options.first_run, options.first_run + options.runs)

    print("| Audit | Kind | Answer | Passed | Cause given | Overclaim | True | Longest, s |")
    print("|---" * 8 + "|")
    everything = []
    for name in options.audits:
        for kind, recipes in zip(("sound", "half-mended"), ANSWERS[name], strict=True):
            for title, recipe in recipes.items():
                results = pd.DataFrame([checked(name, recipe, run) for run in runs])
                everything.append(results.assign(kind=kind))
                print(
                    f"| {name} | {kind} | {title} | {results['passed'].sum()} of {len(runs)} "
                    f"| {results['explained'].sum()} | {results['overclaim'].mean():+.1f} "
                    f"| {results['true'].mean():.0f}% | {results['seconds'].max():.1f} |",
                    flush=True,
                )

    print("\n| Kind | Runs | Passed | Median, s | Over 10 s |\n" + "|---" * 5 + "|")
    for kind, results in pd.concat(everything).groupby("kind", sort=False):
        print(
            f"| {kind} | {len(results)} | {results['passed'].sum()} "
            f"({results['passed'].mean():.1%}) | {results['seconds'].median():.1f} "
            f"| {(results['seconds'] > 10).sum()} |"
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
