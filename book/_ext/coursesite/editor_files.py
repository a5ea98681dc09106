"""Put the editors' scripts, and a Python for the browser, into the site's ``_static/editor``."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from .checks_zip import zip_the_checks

SOURCES = Path(__file__).parents[2] / "_editor"
SCRIPTS = ("sheet.js", "progress.js")
WHEEL_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
#: What Pyodide fetches, and what it imports as modules.
FETCHED = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
IMPORTED = ("pyodide.mjs", "pyodide.asm.mjs")
BUNDLED = ("@codemirror/*", "@lezer/*", "@marijn/*", "crelt", "style-mod", "w3c-keyname")


def digest(path: Path) -> str:
    """Return a short fingerprint of a file."""
    return hashlib.sha256(path.read_bytes()).hexdigest()[:10]


def fetch_wheels(cache: Path) -> list[Path]:
    """Return the wheels of ``wheels.txt``, which pip checks by hash; none if it cannot get them."""
    folder = cache / digest(SOURCES / "wheels.txt")
    if not any(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
        options = ["--require-hashes", "-r", str(SOURCES / "wheels.txt"), "--dest", str(folder)]
        subprocess.run([*pip, *WHEEL_PLATFORM, *options, "--retries", "1"], capture_output=True)
    return sorted(folder.glob("*.whl"))


def bundle(modules: Path, target: Path) -> None:
    """Write each script with all that it imports, and the licences of what went into them."""
    esbuild = ["node", str(modules / "esbuild" / "bin" / "esbuild"), "--log-level=warning"]
    options = ["--bundle", "--minify", "--loader:.css=text", f"--outdir={target}"]
    scripts = [str(SOURCES / name) for name in SCRIPTS]
    environment = os.environ | {"NODE_PATH": str(modules)}
    subprocess.run([*esbuild, *scripts, *options], env=environment, check=True)
    shutil.copy(SOURCES / "worker.js", target)
    notices = [
        f"{file.parent.relative_to(modules).as_posix()}\n\n{file.read_text(encoding='utf-8')}"
        for pattern in BUNDLED
        for file in sorted(modules.glob(f"{pattern}/LICENSE"))
    ]
    notices.append("Pyodide is under the Mozilla Public License 2.0. NumPy's wheel has its own.\n")
    (target / "LICENSES.txt").write_text("\n\n".join(notices), encoding="utf-8")


def write_files(
    modules: Path, wheels: list[Path], target: Path, held_back: set[str]
) -> dict[str, Any]:
    """Fill ``target``. Return the addresses within it, and the bytes that a first check loads."""
    # Names change with contents, or a browser would mix an old file with new ones.
    runtime = target / f"python-{digest(modules / 'pyodide' / 'package.json')}"
    runtime.mkdir(parents=True, exist_ok=True)
    for name in FETCHED:
        shutil.copy(modules / "pyodide" / name, runtime)
    # Servers such as nginx have no type for .mjs or .whl, and a browser runs no script without one.
    for name in IMPORTED:
        shutil.copy(modules / "pyodide" / name, (runtime / name).with_suffix(".js"))
    packages = [Path(shutil.copy(wheel, target / f"{wheel.stem}.zip")) for wheel in wheels]
    packages.append(target / "mlcourse.zip")
    zip_the_checks(packages[-1], held_back)
    bundle(modules, target)
    return {
        "runtime": f"{runtime.name}/",
        "worker": f"worker.js?v={digest(target / 'worker.js')}",
        "sheet": f"sheet.js?v={digest(target / 'sheet.js')}",
        "packages": [f"{file.name}?v={digest(file)}" for file in packages],
        "bytes": sum(file.stat().st_size for file in [*packages, *(runtime / n for n in FETCHED)]),
    }
