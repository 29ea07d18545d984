"""Read cards and linked lists that students made, in whatever style they chose."""

import re
from collections.abc import Mapping
from typing import Any

from blackjack.cards import Card
from blackjack.homework import initdeck

DECK = initdeck(1)
BY_NAME = {(card.suit.lower(), card.value.lower()): card for card in DECK}
FIELDS = ["suit", "value", "number"]
MISSING = object()


def field(card: object, name: str) -> Any:
    """A key of a dict or an attribute of anything else, with or without a capital."""
    found = getattr(card, name, MISSING)
    if found is not MISSING:
        return found
    if isinstance(card, (dict, Mapping)):
        return card[name] if name in card else card.get(name.title(), MISSING)
    return getattr(card, name.title(), MISSING)


def read_card(card: object) -> Card | None:
    """The same fields in one of our cards, or None if a field is missing."""
    if type(card) is Card:
        return card
    fields = [field(card, name) for name in FIELDS]
    return None if any(found is MISSING for found in fields) else Card(*fields)


def identify(card: object) -> Card | None:
    """The real playing card with this suit and value, whatever its number says."""
    suit, value = field(card, "suit"), field(card, "value")
    return BY_NAME.get((str(suit).lower(), str(value).lower()))


def describe(thing: object, most: int = 100) -> str:
    """A short repr that is the same on every run, and never raises."""
    try:
        text = without_addresses(repr(thing))
    except Exception:
        text = f"<{type(thing).__name__}>"
    return shorten(text, most)


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def card_name(card: object) -> str:
    known = identify(card)
    return f"{known.value} of {known.suit}" if known else describe(card, 40)


def card_code(card: Card) -> str:
    """The shortest way to type a card: 10H, KS."""
    return (card.value if card.value.isdigit() else card.value[0]) + card.suit[0]


def is_node(thing: object) -> bool:
    return hasattr(thing, "card") and hasattr(thing, "next") and not callable(thing)


def walk(start: Any) -> list[Any]:
    """The nodes from this one on, each once, so that a cycle does not trap us."""
    nodes: dict[int, Any] = {}
    while is_node(start) and id(start) not in nodes:
        nodes[id(start)] = start
        start = start.next
    return list(nodes.values())
