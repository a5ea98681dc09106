"""Start a kernel inside macOS's ``sandbox-exec``.

We have no Mac to run this on. Only the proof that comes before every grading guards it: if the
profile confines too little, or too much for Python to start, ``mlcourse grade`` refuses.
"""

import sys
from pathlib import Path

import mlcourse
from mlcourse.teaching.running.sandbox.paths import readable

# Whatever is not allowed here is denied: the network, other services and new processes too.
PROFILE = """\
(version 1)
(deny default)
(allow file-read-metadata)
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")
    (sysctl-name-prefix "kern.os") (sysctl-name "kern.hostname" "kern.version" "kern.usrstack64"))
(allow signal (target self))
(allow process-info* (target self))
(allow process-exec (subpath (param "PYTHON")) (literal (param "PROGRAM")))
(allow file-read-data (literal "/") (literal (param "ABOVE_MLCOURSE")))
(allow file-read* file-write* (subpath (param "OWN")))
(allow file-read* file-write-data (literal "/dev/null"))
"""


def command(own: Path) -> list[str]:
    """Return what goes before a command, to confine it to the folder `own`."""
    # Paths are passed as parameters, so that no character in one can change the profile.
    python = Path(sys.base_prefix)
    paths = {
        "OWN": own,
        "PYTHON": python,
        "PROGRAM": Path(sys.executable),
        "ABOVE_MLCOURSE": Path(mlcourse.__file__).parents[1],  # Importing lists its names.
    }
    profile = PROFILE
    for number, path in enumerate([*readable(), python, Path(sys.executable)]):
        paths[f"READ{number}"] = path
        profile += f'(allow file-read* file-map-executable (subpath (param "READ{number}")))\n'
    settings = [part for name, path in paths.items() for part in ("-D", f"{name}={path.resolve()}")]
    return ["/usr/bin/sandbox-exec", *settings, "-p", profile]
