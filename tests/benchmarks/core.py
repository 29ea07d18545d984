"""The package's import, a big shuffle and a long game, beside the standard library."""

from measure import measure

SETUP = "import random; from blackjack import Game, initdeck, shuffle"
ROUNDS = """
game = Game({rules!r}, seed=1)
for _ in range({rounds}):
    game.reset() if game.over else game.stand() if game.in_play else game.deal()
    game.stand() if game.in_play else None
"""

for module in ["blackjack", "random, typing"]:
    seconds, _ = measure("", f"import {module}", repeats=9)
    print(f"import {module}: {seconds * 1000:.0f} ms")

for work in ["shuffle(initdeck(1000))", "random.shuffle(initdeck(1000))"]:
    seconds, peak = measure(SETUP, work)
    print(f"{work}: {seconds:.2f} s, {peak:.0f} MB")

for rules in ["charlie", "hard-aces"]:
    for rounds in [100, 12_000]:
        _, peak = measure(SETUP, ROUNDS.format(rules=rules, rounds=rounds), repeats=1)
        print(f"{rules}, {rounds:,} rounds: {peak:.1f} MB")
