"""The virtual environment that the scripts run in, made on first use."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = ("", "postgres", "test", "dev")
"""Each holds those before it."""


def prepare(extra=""):
    """Install Pegboard, with one of its extras, unless it is there already."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the message for older versions
        sys.exit("Pegboard needs Python 3.11 or later, from https://www.python.org/downloads/.")
    constraints = ROOT / "constraints.txt"
    wanted = hashlib.sha256(
        bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + constraints.read_bytes()
    ).hexdigest()
    stamps = [VENV / f"installed-{each or 'site'}" for each in EXTRAS[EXTRAS.index(extra) :]]
    if PYTHON.exists() and any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return

    print("Installing Pegboard's packages in .venv. This happens once.", file=sys.stderr)
    if not (PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version", quiet=True)):
        _create()
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = f".[{extra}]" if extra else "."
    if not succeeds(*install, "--constraint", constraints.name, "--editable", project):
        sys.exit("The packages could not be installed. Check your connection and try again.")
    stamps[0].write_text(wanted)


def _create():
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Python could not make a virtual environment: {error}\n"
            "On Debian and Ubuntu, install python3-venv first."
        )


def succeeds(*command, quiet=False):
    """Run a command in the project's folder, keeping standard output free for results."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) == 0


def become(*arguments):
    """Give this process over to the environment's Python, so that signals reach it."""
    command = [str(PYTHON), *arguments]
    sys.stdout.flush()
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue  # The console gave Ctrl+C to the child too, which is now finishing.
