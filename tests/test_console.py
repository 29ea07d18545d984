import re
from pathlib import Path

import pytest

from blackjack import play

DATA = Path(__file__).parent / "data"
SAMPLE = (DATA / "sample-game.txt").read_text()
CARDS = (DATA / "sample-game-cards.txt").read_text()
TYPED = re.findall(r"(?:\)|with): (\w+)$", SAMPLE, re.MULTILINE)


def test_the_sample_game_word_for_word(answers, capsys):
    answers(*TYPED)
    play(stack=CARDS)
    assert capsys.readouterr().out == SAMPLE


def test_the_game_ends_when_a_card_is_needed_and_there_is_none(answers, capsys):
    answers(*TYPED[: TYPED.index("r")], "p")
    play(stack=CARDS)
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "The pile has run out. Game Over!",
        "Final Score Player=2 Dealer=8",
        "Thanks For Playing!",
    ]


def test_unclear_answers_are_asked_again(answers, capsys):
    left = answers("two", "0", "1001", " 1 ", "hh", "", " STAND ", "q", "Exit")
    play(stack="KS QS KH 9H")
    out = capsys.readouterr().out
    for typed in ["two", "0", "1001"]:
        assert f"'{typed}' will not do: type a whole number from 1 to 1,000" in out
    assert "'hh' is not a choice: type h or s" in out
    assert "king/spades queen/spades ---> 20\nPlayer Wins!" in out
    assert left == []


@pytest.mark.parametrize("stop", [EOFError(), KeyboardInterrupt()])
@pytest.mark.parametrize("before", [[], ["1"], ["1", "s"]])
def test_stopping_at_any_prompt_is_polite(answers, capsys, before, stop):
    answers(*before, stop)
    play(stack="KS QS KH 9H")
    assert capsys.readouterr().out.endswith("\nThanks For Playing!\n")


@pytest.mark.parametrize(
    ("rules", "stack", "typed", "expected"),
    [
        ("hard-aces", "AS KS AH KH", "", "Both have Blackjack!\nDealer Wins!"),
        ("hard-aces", "AS AH 2H 3H", "", "---> 22\nPlayer Busts!"),
        (
            "hard-aces",
            "2S 3S KH 7H 4S 2D 2C",
            "hhh",
            "13\nFive cards: Player must stay",
        ),
        ("charlie", "KS 9S KH 9H", "s", "-\nDealer: king/hearts 9/hearts ---> 19"),
        ("casino", "KS 9S KH 9H", "s", "Push!"),
    ],
)
def test_endings_beyond_the_sample(answers, capsys, rules, stack, typed, expected):
    answers(*typed, "e")
    play(rules, decks=1, stack=stack)
    assert expected in capsys.readouterr().out
