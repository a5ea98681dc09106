"""The Python behind the site's editors. ``book/_editor/worker.js`` calls `respond`."""

import json
from collections.abc import Callable

from mlcourse.exercises.page.printer import Show
from mlcourse.exercises.page.sheet import Sheet, Task


def respond(request: str, show: Show, announce: Callable[[str], None]) -> str:
    """Run the tasks in a request, and return the verdicts. Both are written in JSON.

    If ``only`` gives the place of a task, that one is checked. Otherwise they all are.
    """
    asked = json.loads(request)
    tasks = [Task(**task) for task in asked["tasks"]]
    sheet = Sheet(asked["imports"], announce)
    if asked["only"] is None:
        verdicts = sheet.check_all(tasks)
    else:
        verdicts = [sheet.check_one(tasks, asked["only"], show)]
    replies = [{"passed": verdict.passed, "html": verdict._repr_html_()} for verdict in verdicts]
    return json.dumps(replies)
