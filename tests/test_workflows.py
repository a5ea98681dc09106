"""The ways in which a workflow that nobody edits stops working on GitHub."""

from pathlib import Path

import pytest
import yaml

WORKFLOWS = sorted((Path(__file__).parents[1] / ".github/workflows").glob("*.yml"))
# Each action's first major version on Node 24, by its release notes. GitHub has retired Node 20.
FIRST_ON_NODE_24 = {
    "actions/checkout": 5,
    "actions/setup-python": 6,
    "actions/setup-node": 5,
    "actions/upload-artifact": 6,
    "actions/download-artifact": 7,
    "actions/upload-pages-artifact": 5,  # through the upload-artifact that it calls
    "actions/deploy-pages": 5,
}


def read(path):
    """Keep every word a string, or YAML reads the key "on" as True."""
    return yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)


@pytest.mark.parametrize("path", WORKFLOWS, ids=lambda path: path.name)
def test_no_action_runs_on_a_retired_node(path):
    steps = [step for job in read(path)["jobs"].values() for step in job["steps"]]
    actions = [step["uses"].split("@v") for step in steps if "uses" in step]
    assert actions
    for name, version in actions:
        assert int(version.split(".")[0]) >= FIRST_ON_NODE_24[name], name


def test_a_schedule_renews_itself_whether_or_not_its_tests_pass():
    scheduled = [path for path in WORKFLOWS if "schedule" in read(path)["on"]]
    assert scheduled
    for path in scheduled:
        jobs = read(path)["jobs"].values()
        (job,) = [job for job in jobs if f"workflows/{path.name}/enable" in str(job["steps"])]
        assert job["permissions"] == {"actions": "write"}
        assert "needs" not in job
