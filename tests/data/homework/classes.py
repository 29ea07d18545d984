"""Right homework: a plain class with capitals, Fisher-Yates, a menu, and pauses."""

from random import randint
from time import sleep

NAMES = ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"]


class PlayingCard:
    def __init__(self, Value, Suit):
        self.Value, self.Suit = Value, Suit
        self.Number = 11 if Value == "Ace" else min(NAMES.index(Value) + 1, 10)


def need_cards(cards, least=1):
    assert len(cards) >= least and all(isinstance(c, PlayingCard) for c in cards)


def initdeck(n):
    assert isinstance(n, int) and n > 0
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
    return [PlayingCard(name, suit) for name in NAMES for suit in suits] * n


def shuffle(deck):
    need_cards(deck, 52)
    for i in range(len(deck) - 1, 0, -1):
        j = randint(0, i)
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def dealcard(deck):
    need_cards(deck)
    return deck.pop(0), deck


def calcscore(hand):
    need_cards(hand)
    low = sum(1 if card.Value == "Ace" else card.Number for card in hand)
    return low + 10 if low <= 11 and any(c.Value == "Ace" for c in hand) else low


def printcard(card):
    need_cards([card])
    print(card.Value, "of", card.Suit)


def play_out(deck, player, dealer):
    if 21 in [calcscore(player), calcscore(dealer)]:
        return calcscore(player) - calcscore(dealer)
    while (choice := int(input("1) Hit  2) Stand\n> "))) != 2:
        if choice == 1:
            player.append(dealcard(deck)[0])
        if calcscore(player) > 21 or len(player) == 5:
            return 21.5 - calcscore(player)
    while calcscore(dealer) <= 17:
        sleep(1)
        dealer.append(dealcard(deck)[0])
        if calcscore(dealer) > 21 or len(dealer) == 5:
            return calcscore(dealer) - 21.5
    return calcscore(player) - calcscore(dealer)


def blackjack(n):
    print("Welcome! Five cards and you win. A tie is a push.")
    deck = initdeck(n)
    shuffle(deck)
    player, dealer = ([dealcard(deck)[0], dealcard(deck)[0]] for _ in range(2))
    for hand in player, dealer:
        for card in hand:
            printcard(card)
        print(f"Total: {calcscore(hand)}")
    lead = play_out(deck, player, dealer)
    print("Push!" if lead == 0 else f"Winner: {'Player' if lead > 0 else 'Dealer'}")


class Node:
    __slots__ = ("card", "next")

    def __init__(self, card, rest):
        self.card, self.next = card, rest


class LinkedList:
    head = None

    def nodes(self):
        node = self.head
        while node:
            yield node
            node = node.next

    def insert(self, card):
        self.head = Node(card, self.head)

    def draw(self):
        nodes = list(self.nodes())
        chosen = nodes[randint(0, len(nodes) - 1)]
        card, chosen.card = chosen.card, self.head.card
        self.head = self.head.next
        return card

    def clear(self):
        self.head = None

    def print(self):
        for node in self.nodes():
            printcard(node.card)
