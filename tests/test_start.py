import runpy
import sys
from pathlib import Path

import pytest

START = Path(__file__).parent.parent / "start.py"


@pytest.fixture
def start(tmp_path):
    """start.py in an empty project, with its commands noted and not run."""
    for name in ["requirements.txt", "pyproject.toml"]:
        (tmp_path / name).write_text("")
    (tmp_path / "start.py").write_text(START.read_text())
    names = runpy.run_path(tmp_path / "start.py")["main"].__globals__

    def call(*arguments, failing=None):
        commands = []

        def run(*command):
            commands.append(command[2:])
            Path(names["PYTHON"]).parent.mkdir(parents=True, exist_ok=True)
            Path(names["PYTHON"]).touch()
            return int(command[2] == failing)

        names["run"] = run
        names["main"](list(arguments))
        return commands

    return call


def modules(commands):
    return [command[0] for command in commands]


def test_it_installs_once_and_again_when_the_requirements_change(start, tmp_path):
    assert modules(start("test")) == ["venv", "pip", "pytest"]
    assert start("test", "-x") == [("pytest", "-x")]
    (tmp_path / "requirements.txt").write_text("more")
    assert modules(start()) == ["pip", "jupyterlab"]


def test_an_unfinished_install_is_done_again(start):
    with pytest.raises(SystemExit, match="did not finish"):
        start(failing="pip")
    assert modules(start()) == ["venv", "pip", "jupyterlab"]


def test_arguments_go_to_jupyterlab_which_opens_the_first_lesson(start):
    _, lesson, *rest = start("--port=9999")[-1]
    assert (START.parent / lesson.split("/tree/")[1]).name == "00-start-here.ipynb"
    assert rest == ["--port=9999"]


def test_an_old_python_gets_one_line(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match="needs Python 3.11 or newer"):
        runpy.run_path(START)
