from pathlib import Path

import pytest
from coursesite.launch import repository_of, with_clone_command
from sphinx.errors import ConfigError

SETUP = (Path(__file__).parents[2] / "book/setup.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("ending", ["", "/", ".git", "\n"])
def test_address_may_be_pasted_as_github_shows_it(ending):
    assert repository_of(f"https://github.com/an-owner/a.name{ending}") == "an-owner/a.name"


@pytest.mark.parametrize(
    "address",
    ["owner/name", "https://example.org/owner/name", "https://github.com/owner/name/tree/main"],
)
def test_other_addresses_are_refused_with_the_right_form(address):
    with pytest.raises(ConfigError, match="github.com/OWNER/NAME"):
        repository_of(address)


def test_setup_page_is_whole_without_an_address():
    assert with_clone_command(SETUP, "") == SETUP
    assert "ADDRESS" not in SETUP and "<!--" not in SETUP


def test_an_address_turns_one_paragraph_into_a_command_for_a_folder_that_cannot_be_imported():
    page = with_clone_command(SETUP, "an-owner/mlcourse")
    (command,) = [line for line in page.splitlines() if line.startswith("git clone")]
    _, _, address, folder = command.split()
    assert address == "https://github.com/an-owner/mlcourse"
    assert not folder.isidentifier()
    (gone,) = set(SETUP.split("\n\n")) - set(page.split("\n\n"))
    assert "git clone" in gone
