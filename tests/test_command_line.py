import subprocess
import sys

import pytest

from blackjack import __version__


def run(*arguments, typed=""):
    return subprocess.run(
        [sys.executable, "-W", "error", *arguments],
        input=typed,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("arguments", "typed", "expected"),
    [
        (["--version"], "", __version__),
        (["--help"], "", "homework"),
        ([], "", "homework"),
        (["odds"], "", "hard 12   H  H  S  S  S  H  H  H  H  H"),
        (["odds", "--rules", "charlie", "--decks", "6"], "", "win 50.43%"),
        (["homework", "2"], "s\n", "Dealer's score"),
        (["play", "--stack", "KS QS KH QH"], "1\ns\ne\n", "Dealer Wins!"),
        (["play", "--rules", "casino", "--decks", "2", "--seed", "1"], "", "Thanks"),
    ],
)
def test_commands(arguments, typed, expected):
    done = run("-m", "blackjack", *arguments, typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert expected in done.stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            ["play", "--rules", "poker"],
            "'poker': choose from charlie, hard-aces, casino",
        ),
        (["play", "--decks", "0"], "1 to 1,000, not 0"),
        (["play", "--stack", "AS ZZ"], "cannot read 'ZZ'"),
        (["play", "--decks", "1", "--stack", "AS AS"], "another Ace of Spades"),
        (["odds", "--rules", "poker"], "choose from charlie"),
        (["homework", "two"], "whole number, such as 2, not 'two'"),
    ],
)
def test_bad_input_is_named_without_a_traceback(arguments, expected):
    done = run("-m", "blackjack", *arguments)
    assert done.returncode == 2
    assert expected in done.stderr
    assert "Traceback" not in done.stderr


def test_importing_loads_the_standard_library_only():
    done = run(
        "-c",
        "import sys; before = set(sys.modules); import blackjack;"
        "print({m.split('.')[0] for m in set(sys.modules) - before}"
        " - sys.stdlib_module_names)",
    )
    assert done.stdout == "{'blackjack'}\n"
