import errno
import os

import pytest

from mlcourse.inputs.files import write_safely


def test_a_full_disk_leaves_the_old_file_whole_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "report.html"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_safely(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_replaced_file_stays_private_and_a_link_stays_a_link(tmp_path):
    path, link = tmp_path / "grades.csv", tmp_path / "link.csv"
    path.write_text("old")
    path.chmod(0o600)
    link.symlink_to(path)
    write_safely(link, "Zoë")
    assert path.read_bytes() == b"Zo\xc3\xab"
    assert path.stat().st_mode & 0o777 == 0o600
    assert link.is_symlink()


def test_a_bad_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder .*nowhere"):
        write_safely(tmp_path / "nowhere" / "report.html", "text")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        write_safely(tmp_path, "text")
