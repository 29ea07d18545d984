"""The tutor's checks must notice any change to what the assignments require."""

import inspect
import re
from pathlib import Path

from homework import run
from mutation import mutants

from blackjack import cards, homework, linkedlist
from blackjack.tutor import check

ROOT = Path(__file__).parent.parent
SIX = inspect.getsource(cards) + re.sub(
    r"(?s)from blackjack.cards import \(.*?\)", "", inspect.getsource(homework)
)
LIST_METHODS = ["__init__", "insert", "draw", "remove_at", "clear", "print", "__iter__"]
TARGETS = [
    ("initdeck", SIX, ["initdeck", "check_decks"]),
    *[
        (part, SIX, [part])
        for part in ["shuffle", "dealcard", "calcscore", "printcard"]
    ],
    ("blackjack", SIX, ["blackjack", "print_hand", "ask_hit_or_stand"]),
    ("LinkedList", inspect.getsource(linkedlist), LIST_METHODS),
]


def test_only_harmless_mutants_survive():
    survivors, total = [], 0
    for part, source, functions in TARGETS:
        assert check(run(source)[part])
        for label, mutant in mutants(source, functions):
            total += 1
            if check(run(mutant)[part]):
                survivors.append(label)
    listed = (ROOT / "tests/data/surviving-mutants.txt").read_text().splitlines()
    assert sorted(survivors) == sorted(x for x in listed if x and x[0] != "#")
    count = f"{total - len(survivors)} of {total} mutants"
    assert count in (ROOT / "docs/tutor.md").read_text(encoding="utf-8")
