"""The solver and the simulator, beside open_spiel and Gymnasium. Needs .[peers]."""

from measure import measure

OURS = "from blackjack.odds import advise, exact, simulate"
SIMULATE = "simulate('casino', 1, lambda view: view.score < 17, {rounds}, seed=1)"
OPEN_SPIEL = """
for _ in range({rounds}):
    state, deck = game.new_initial_state(), list(range(52))
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(deck.pop(int(random.random() * len(deck))))
        else:
            state.apply_action(0 if state.get_best_player_total(0) < 17 else 1)
"""
GYMNASIUM = """
for _ in range({rounds}):
    (score, _, _), _ = env.reset()
    done = False
    while not done:
        (score, _, _), _, done, _, _ = env.step(int(score < 17))
"""
ENGINES = [
    (
        "open_spiel",
        "import pyspiel, random; game = pyspiel.load_game('blackjack')",
        OPEN_SPIEL,
        200_000,
    ),
    (
        "Gymnasium",
        "import gymnasium; env = gymnasium.make('Blackjack-v1').unwrapped",
        GYMNASIUM,
        20_000,
    ),
    ("simulate", OURS, SIMULATE, 20_000_000),
]

speeds = {}
for name, setup, work, rounds in ENGINES:
    speeds[name] = rounds / measure(setup, work.format(rounds=rounds))[0]
    ratio = speeds[name] / speeds["open_spiel"]
    print(f"{name}: {speeds[name]:,.0f} rounds/s, {ratio:.2f} x open_spiel")

_, peak = measure(OURS, SIMULATE.format(rounds=100_000_000), repeats=1)
print(f"simulate, 100 million rounds: {peak:.0f} MB")

for rules, dealer in [("charlie", "2D 2C"), ("hard-aces", "2D"), ("casino", "2D")]:
    hands = ["2S 2H", "AS 2H"] + ["AS AH"] * (rules != "hard-aces")
    solving, advising = [], []
    for decks in [1, 8, 1000, None]:
        solving.append(measure(OURS, f"exact({rules!r}, {decks})")[0])
        for hand in hands:  # the lowest hands have the most futures
            advising.append(measure(OURS, f"advise{hand, dealer, rules, decks}")[0])
    print(
        f"{rules}: slowest exact {max(solving) * 1000:.0f} ms, "
        f"slowest advise {max(advising) * 1000:.0f} ms"
    )
