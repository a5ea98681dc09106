"""Write a user's file so that a failure never costs them the one that they had."""

import os
import shutil
import uuid
from pathlib import Path


def require_writable(path: Path) -> None:
    """Refuse a path that cannot be written. Call it before any long work."""
    folder = path.parent
    if not folder.is_dir():
        raise FileNotFoundError(f"There is no folder {folder}. Make it first, or choose another.")
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Add the name of a file to it.")
    if not os.access(folder, os.W_OK):
        raise PermissionError(f"You may not write in the folder {folder}. Choose another.")


def write_safely(path: Path, content: str | bytes) -> None:
    """Write a draft beside ``path``, and let it take that name only when it is whole.

    If the disk fills up, or Ctrl-C is pressed, an older file of that name stays as it was.
    Text is written as UTF-8.
    """
    require_writable(path)
    target = path.resolve()  # Replace the file that a link points to, and keep the link.
    draft = target.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())  # Some disks say only now that they are full.
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
