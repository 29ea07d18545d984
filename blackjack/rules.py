"""The rule sets, and who has won a round under them."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from blackjack.cards import Card
from blackjack.homework import calcscore


class Rules(NamedTuple):
    """One way to play. Whatever you leave out is as in a casino.

    >>> Rules(dealer_stands_on=18).soft_aces
    True
    >>> Rules.named("poker")
    Traceback (most recent call last):
    ValueError: unknown rule set 'poker': choose from charlie, hard-aces, casino
    """

    soft_aces: bool = True  # an ace counts 1 where 11 would bust the hand
    dealer_stands_on: int = 17
    dealer_wins_ties: bool = False
    player_five_cards: str = "plays on"  # or "wins", or "stays"
    dealer_five_cards: str = "plays on"  # or "wins"
    hole_card: bool = True  # the dealer's first card is face down
    one_pile: bool = False  # one pile that runs down, not fresh decks every round

    @staticmethod
    def named(name: str) -> "Rules":
        """Return one of the three rule sets."""
        if not isinstance(name, str) or name not in RULE_SETS:
            known = ", ".join(RULE_SETS)
            raise ValueError(f"unknown rule set {name!r}: choose from {known}")
        return RULE_SETS[name]

    def score(self, hand: list[Card]) -> int:
        """Return what a hand is worth under these rules."""
        if self.soft_aces:
            return calcscore(hand)
        return sum(card.number for card in hand)


RULE_SETS = {
    "charlie": Rules(
        dealer_stands_on=18,
        player_five_cards="wins",
        dealer_five_cards="wins",
        hole_card=False,
    ),
    "hard-aces": Rules(
        soft_aces=False,
        dealer_wins_ties=True,
        player_five_cards="stays",
        one_pile=True,
    ),
    "casino": Rules(),
}


SWITCH = [True, False]
CHOICES: dict[str, Sequence[object]] = {
    "soft_aces": SWITCH,
    "dealer_stands_on": range(2, 22),
    "dealer_wins_ties": SWITCH,
    "player_five_cards": ["plays on", "wins", "stays"],
    "dealer_five_cards": ["plays on", "wins"],
    "hole_card": SWITCH,
    "one_pile": SWITCH,
}


def as_rules(rules: str | Rules) -> Rules:
    """Look up a rule set's name, or check a Rules that someone has made."""
    if not isinstance(rules, Rules):
        return Rules.named(rules)
    for name, choices in CHOICES.items():
        value = getattr(rules, name)
        if value not in choices:
            raise ValueError(f"{name} must be one of {list(choices)}, not {value!r}")
    return rules


class Ending(Enum):
    """Why a round ended."""

    BOTH_BLACKJACK = "Both have Blackjack"
    PLAYER_BLACKJACK = "Player has Blackjack"
    DEALER_BLACKJACK = "Dealer has Blackjack"
    PLAYER_BUSTS = "Player busts"
    DEALER_BUSTS = "Dealer busts"
    PLAYER_CHARLIE = "Player has a five-card Charlie"
    DEALER_CHARLIE = "Dealer has a five-card Charlie"
    PLAYER_HIGHER = "Player has the higher score"
    DEALER_HIGHER = "Dealer has the higher score"
    TIE = "The scores are equal"


def winner_of(ending: Ending, rules: Rules) -> str:
    """Return "player", "dealer" or "push"."""
    if ending in [Ending.BOTH_BLACKJACK, Ending.TIE]:
        return "dealer" if rules.dealer_wins_ties else "push"
    if ending in [
        Ending.PLAYER_BLACKJACK,
        Ending.DEALER_BUSTS,
        Ending.PLAYER_CHARLIE,
        Ending.PLAYER_HIGHER,
    ]:
        return "player"
    return "dealer"


def judge_deal(player: list[Card], dealer: list[Card], rules: Rules) -> Ending | None:
    """Return the ending, if the first four cards settle the round."""
    if rules.score(player) == 21 and rules.score(dealer) == 21:
        return Ending.BOTH_BLACKJACK
    if rules.score(player) == 21:
        return Ending.PLAYER_BLACKJACK
    if rules.score(dealer) == 21:
        return Ending.DEALER_BLACKJACK
    return judge_player(player, rules)  # two hard aces make 22


def judge_player(player: list[Card], rules: Rules) -> Ending | None:
    """Return the ending, if the player's hand settles the round."""
    if rules.score(player) > 21:
        return Ending.PLAYER_BUSTS
    if len(player) == 5 and rules.player_five_cards == "wins":
        return Ending.PLAYER_CHARLIE
    return None


def judge_dealer(player: list[Card], dealer: list[Card], rules: Rules) -> Ending | None:
    """Return the ending once the player has stood, or None if the dealer must hit."""
    player_score, dealer_score = rules.score(player), rules.score(dealer)
    if dealer_score > 21:
        return Ending.DEALER_BUSTS
    if len(dealer) == 5 and rules.dealer_five_cards == "wins":
        return Ending.DEALER_CHARLIE
    if dealer_score < rules.dealer_stands_on:
        return None
    if player_score == dealer_score:
        return Ending.TIE
    return Ending.PLAYER_HIGHER if player_score > dealer_score else Ending.DEALER_HIGHER
