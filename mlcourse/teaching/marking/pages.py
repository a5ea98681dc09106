"""The page for a student and the page for the class. Each is one file, with no script."""

from collections import Counter
from html import escape
from urllib.parse import quote

from mlcourse.exercises.feedback import VERBATIM
from mlcourse.teaching.running.probe import HELD_BACK, UNFINISHED
from mlcourse.teaching.running.submission import Event, Result

MAX_CAUSES = 5
NO_ANSWER = "No answer was found."
STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem;
       overflow-wrap: anywhere }
h1 { font-size: 1.6rem; line-height: 1.25 } h2 { font-size: 1.15rem; margin: 1.5rem 0 .3rem }
section { border-left: 4px solid #d55e00; padding-left: 1rem; break-inside: avoid }
section.passed { border-color: #009e73 }
dt { font-weight: bold } dd { margin: 0 0 .5rem; white-space: pre-wrap }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .3rem .8rem .3rem 0; border-bottom: 1px solid #8886;
         vertical-align: top }
th:first-child, .count { white-space: nowrap; width: 1% }
meter { width: 100% } details { margin-top: 2rem }
"""


def page(title: str, body: list[str]) -> str:
    """Put a title and some lines of HTML into a page."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}</style></head>\n"
        f"<body><main><h1>{escape(title)}</h1>\n" + "\n".join(body) + "\n</main></body></html>\n"
    )


def bullets(texts: list[str]) -> str:
    """Return a list of plain texts."""
    return "<ul>" + "".join(f"<li>{escape(text)}</li>" for text in texts) + "</ul>"


def feedback_page(title: str, student: str, tasks: list[str], result: Result) -> str:
    """Tell one student their marks, and what each check found."""
    total = sum(map(result.passed, tasks))
    body = [f"<p>{escape(title)}: <strong>{total} of {len(tasks)}</strong> tasks passed.</p>"]
    for task in tasks if result.readable else []:
        verdict = result.verdicts.get(task, {"summary": NO_ANSWER, "details": {}})
        state = "passed" if result.passed(task) else "not passed"
        body += [f'<section class="{state.replace(" ", "-")}"><h2>{escape(task)}: {state}</h2>']
        body += [f"<p>{escape(verdict['summary'])}</p><dl>"]
        for label, text in verdict["details"].items():
            shown = f"<code>{escape(text)}</code>" if label in VERBATIM else escape(text)
            body += [f"<dt>{escape(label)}</dt><dd>{shown}</dd>"]
        body += ["</dl></section>"]
    errors = [f"{error.rstrip('.')}." for error in result.errors]
    if remarks := list(dict.fromkeys(result.notes + errors)):
        body += ["<h2>Notes</h2>", bullets(remarks)]
        if result.readable:
            body += [
                "<p>The notebook was run from the top. Cells count from 1, text cells too.</p>"
            ]
    return page(student, body)


def cause(verdict: Event | None) -> str:
    """Say why a task was not passed, in words that students with the same trouble share."""
    if verdict is None:
        return NO_ANSWER
    details, summary = verdict["details"], verdict["summary"]
    if "Cause" in details:
        return details["Cause"]
    if "Error" in details:
        return f"The function stopped with an error: {details['Error'].partition(':')[0]}."
    if summary.startswith("Not attempted"):
        return "Not attempted."
    if summary in (HELD_BACK, UNFINISHED):
        return summary
    return f"No known cause. {details.get('Notice', summary)}"


def class_page(
    title: str, tasks: list[str], results: dict[str, Result], pages: dict[str, str]
) -> str:
    """Show the share that passed each task, and the commonest causes, hardest task first."""
    read = [result for result in results.values() if result.readable]
    body = [f"<p>Notebooks graded: {len(read)}."]
    if len(read) < len(results):
        body += [f"Files that could not be read, and are left out: {len(results) - len(read)}."]
    body += ['</p><table><tr><th>Task</th><th colspan="2">Passed</th></tr>']
    passes = {task: sum(result.passed(task) for result in read) for task in tasks}
    for task, count in passes.items():
        share, name = count / max(len(read), 1), escape(task)
        body += [
            f'<tr><th scope="row">{name}</th><td class="count">{share:.0%} ({count})</td>'
            f'<td><meter value="{share:.3f}" aria-label="{name}"></meter></td></tr>'
        ]
    body += ["</table>"]
    for task in sorted(tasks, key=lambda task: passes[task]):
        causes = Counter(cause(r.verdicts.get(task)) for r in read if not r.passed(task))
        if not causes:
            continue
        rows = causes.most_common(MAX_CAUSES)
        if rest := causes.total() - sum(count for _, count in rows):
            rows.append(("Other causes.", rest))
        body += [f"<h2>To explain again: {escape(task)}</h2>"]
        body += ["<table><tr><th>Students</th><th>Cause</th></tr>"]
        body += [f"<tr><td>{count}</td><td>{escape(text)}</td></tr>" for text, count in rows]
        body += ["</table>"]
    # Folded away, so that the page can be shown to the class.
    body += ["<details><summary>Each student's page, with the notes</summary><ul>"]
    for student, result in results.items():
        link = f'<a href="{quote(pages[student])}">{escape(student)}</a>'
        body += [f"<li>{link}{bullets(result.notes) if result.notes else ''}</li>"]
    return page(f"{title}: the class", [*body, "</ul></details>"])
