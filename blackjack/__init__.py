"""Blackjack for a first course in Python: six functions, a linked list and a game."""

from blackjack.cards import Card
from blackjack.console import play
from blackjack.game import Game
from blackjack.homework import (
    blackjack,
    calcscore,
    dealcard,
    initdeck,
    printcard,
    shuffle,
)
from blackjack.linkedlist import LinkedList, Node
from blackjack.parsing import parse_cards
from blackjack.rules import Rules

__version__ = "1.0.0"
__all__ = [
    "Card",
    "Game",
    "LinkedList",
    "Node",
    "Rules",
    "blackjack",
    "calcscore",
    "dealcard",
    "initdeck",
    "parse_cards",
    "play",
    "printcard",
    "shuffle",
]
