"""What a confined kernel may read, besides its own folder."""

import sys
from pathlib import Path

import mlcourse

#: Shared libraries, fonts, time zones, and the facts about the processor that libraries look up.
SYSTEM = {
    "linux": """
        /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime
        /etc/mime.types /usr/share/fonts /usr/share/zoneinfo /dev/urandom /proc/cpuinfo
        /proc/meminfo /proc/self/maps /proc/self/statm /sys/devices/system/cpu /sys/fs/cgroup
    """,
    "darwin": """
        /usr/lib /usr/share /System/Library /System/Volumes/Preboot/Cryptexes /Library/Fonts
        /private/var/db/dyld /private/var/db/timezone /private/etc/localtime
        /private/etc/apache2/mime.types /dev/urandom /opt/homebrew/Cellar /usr/local/Cellar
    """,
}


def library_folders() -> list[Path]:
    """List where packages are installed. Not all of ``sys.path``: that has the teacher's folder."""
    return [Path(entry) for entry in sys.path if Path(entry).name.endswith("-packages")]


def readable() -> list[Path]:
    """List the folders and files that make up this Python, and what it needs of the system."""
    paths = [*library_folders(), Path(mlcourse.__file__).parent]
    for prefix in (sys.prefix, sys.base_prefix, sys.base_exec_prefix):
        paths += [Path(prefix, name) for name in ("lib", "lib64", "share/zoneinfo", "pyvenv.cfg")]
    paths += map(Path, SYSTEM.get(sys.platform, "").split())
    return [path for path in dict.fromkeys(paths) if path.exists()]
