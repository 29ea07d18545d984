"""The linked-list assignment: a game played by typing."""

from collections.abc import Sequence

from blackjack.cards import MOST_DECKS, Card, check_decks
from blackjack.game import Game, Round
from blackjack.linkedlist import short_name
from blackjack.rules import Ending, Rules

MOVES = {"h": ["hit"], "s": ["stay", "stand"]}
MENU = {"p": ["playagain", "play again", "play"], "r": ["reset"], "e": ["exit"]}
RESULTS = {"player": "Player Wins!", "dealer": "Dealer Wins!", "push": "Push!"}
# For these the two totals say it all.
PLAIN_REASONS = [
    Ending.PLAYER_HIGHER.value,
    Ending.DEALER_HIGHER.value,
    Ending.TIE.value,
]


def play(
    rules: str | Rules = "hard-aces",
    decks: int | None = None,
    seed: int | None = None,
    stack: str | Sequence[Card] = (),
) -> None:
    """Play rounds until the player exits or the pile runs out."""
    game = Game(rules, 1 if decks is None else decks, seed, stack)
    try:
        play_rounds(game, choose_decks=decks is None)
    except (EOFError, KeyboardInterrupt):  # the input ended, or Ctrl-C
        print()
    finally:
        game.pile.clear()
    print("Thanks For Playing!")


def play_rounds(game: Game, choose_decks: bool) -> None:
    """Show the pile, then offer the menu after each round."""
    if choose_decks:
        game.reset(decks=ask_decks())
    if game.rules.one_pile:
        print("Printing Deck")
        game.pile.print()
    while True:
        play_round(game)
        if game.over:
            print("The pile has run out. Game Over!")
            print(f"Final Score Player={game.score.player} Dealer={game.score.dealer}")
            return
        choice = ask("Playagain, Reset, or Exit (p/r/e): ", MENU)
        if choice == "e":
            return
        if choice == "r":
            game.reset(decks=ask_decks() if choose_decks else None)


def play_round(game: Game) -> None:
    """Deal one round and talk the player through it."""
    print(f"\nNew Round Player={game.score.player} Dealer={game.score.dealer}")
    print("-" * 54)
    game.deal()
    round = game.round
    if round is None or game.over:
        return
    if game.rules.hole_card:
        print("Dealer: #/#", short_name(round.dealer[1]))
    else:
        print_hand("Dealer", round.dealer, game.rules)
    print_hand("Player", round.player, game.rules)

    while game.in_play:
        if ask("Hit or Stay (h/s): ", MOVES) == "h":
            game.hit()
        else:
            game.stand()
        print_hand("Player", round.player, game.rules)
    print_result(round, game.rules)


def print_result(round: Round, rules: Rules) -> None:
    """Say how the round ended. One that ran out of cards has no result."""
    if round.winner is None:
        return
    if round.reason == Ending.PLAYER_BUSTS.value:
        print("Player Busts!")
        return
    if len(round.player) == 5 and rules.player_five_cards == "stays":
        print("Five cards: Player must stay.")
    print("\nFinal Hands")
    print("-" * 16)
    print_hand("Dealer", round.dealer, rules)
    print_hand("Player", round.player, rules)
    if round.reason == Ending.DEALER_BUSTS.value:
        print("Dealer Busts!")
        return
    if round.reason not in PLAIN_REASONS:
        print(f"{round.reason}!")
    print(RESULTS[round.winner])


def print_hand(name: str, hand: list[Card], rules: Rules) -> None:
    """Print a hand and its total on one line."""
    cards = " ".join(short_name(card) for card in hand)
    print(f"{name}: {cards} ---> {rules.score(hand)}")


def ask(prompt: str, choices: dict[str, list[str]]) -> str:
    """Ask until the answer is a choice's letter or word, and return its letter."""
    while True:
        answer = input(prompt).strip()
        for letter, words in choices.items():
            if answer.lower() == letter or answer.lower() in words:
                return letter
        print(f"{answer!r} is not a choice: type {' or '.join(choices)}.")


def ask_decks() -> int:
    """Ask until the answer is a number of decks that we can play with."""
    while True:
        answer = input("How many decks shall we play with: ").strip()
        try:
            check_decks(int(answer))
            return int(answer)
        except ValueError:
            print(
                f"{answer!r} will not do: type a whole number from 1 to {MOST_DECKS:,}."
            )
