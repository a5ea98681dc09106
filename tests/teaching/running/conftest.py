import asyncio

import pytest

from mlcourse.teaching.running.results import Scheme
from mlcourse.teaching.running.workers import mark, sandbox_works

IMPORTS = "import numpy as np\nfrom mlcourse.exercises import check"


@pytest.fixture(scope="session")
def run():
    """Grade some cells, in the sandbox if there is one. Cell 1 has the imports."""
    sandbox = sandbox_works()

    def run(*cells, answers=None, exercises=(), files=None, timeout=60, **settings):
        scheme = Scheme(answers or {"predict": "predict"}, [], files or {}, list(exercises))
        numbered = dict(enumerate([IMPORTS, *cells], 1))
        return asyncio.run(mark(numbered, scheme, timeout, **{"sandbox": sandbox, **settings}))

    return run


@pytest.fixture(scope="session")
def printed(run):
    """Run some cells, and return the text that each one shows."""

    def printed(*cells, **settings):
        numbers = range(2, len(cells) + 2)
        outputs = run(*cells, keep_outputs=numbers, **settings).outputs
        return ["".join(output.content for output in outputs[n]).strip() for n in numbers]

    return printed
