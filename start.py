"""Set up the kit in .venv, then open the lessons or run the tests.

python start.py [JupyterLab's arguments]
python start.py test [pytest's arguments]
python start.py save [notebooks to re-run and save; all of them by default]
"""

# Even Python 2 must be able to read this file, so that it can say it is too old.
# That is why the types are in comments, and why there are no f-strings.
import hashlib
import os
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
if sys.version_info < OLDEST_PYTHON:
    sys.exit(
        "This kit needs Python 3.11 or newer, but this is "
        + sys.version.split()[0]
        + "."
    )

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PROGRAMS = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
PYTHON = os.path.join(PROGRAMS, "python.exe" if os.name == "nt" else "python")
# Written last, so an install that was interrupted is done again.
STAMP = os.path.join(VENV, "installed")


def fingerprint():
    # type: () -> str
    """Changes when the requirements change, or when the folder has been moved."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ["requirements.txt", "pyproject.toml"]:
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def run(*command):
    # type: (*str) -> int
    environment = dict(os.environ, VIRTUAL_ENV=VENV)
    environment["PATH"] = PROGRAMS + os.pathsep + os.environ.get("PATH", "")
    process = subprocess.Popen(command, cwd=ROOT, env=environment)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # the program got the Ctrl-C too, and decides when to end


def install():
    # type: () -> None
    if os.path.exists(STAMP) and os.path.exists(PYTHON):
        with open(STAMP) as stamp:
            if stamp.read() == fingerprint():
                return
    print("Installing into .venv. This takes a few minutes, and happens once.")
    sys.stdout.flush()
    # pip cannot mend a half-written package, so an unfinished install starts afresh.
    finished_before = os.path.exists(STAMP) and os.path.exists(PYTHON)
    if finished_before:
        os.remove(STAMP)
    elif run(sys.executable, "-m", "venv", "--clear", VENV) != 0:
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv.")
    if run(PYTHON, "-m", "pip", "install", "-r", "requirements.txt") != 0:
        sys.exit("The install did not finish (see above). Run this again to retry.")
    with open(STAMP, "w") as stamp:
        stamp.write(fingerprint())


def main(arguments):
    # type: (list[str]) -> int
    install()
    if arguments[:1] == ["test"]:
        return run(PYTHON, "-m", "pytest", *arguments[1:])
    if arguments[:1] == ["save"]:
        return run(PYTHON, os.path.join("tests", "save_notebooks.py"), *arguments[1:])
    first_lesson = "--LabApp.default_url=/lab/tree/notebooks/00-start-here.ipynb"
    return run(PYTHON, "-m", "jupyterlab", first_lesson, *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
