"""Right homework: cards as dicts, 3,000 swaps, whole words, and a tail pointer."""

import random


def initdeck(n):
    if type(n) is not int or n < 1:
        raise ValueError("need a positive integer")
    worth = {str(number): number for number in range(2, 11)}
    worth.update(Jack=10, Queen=10, King=10, Ace=11)
    deck = []
    for _ in range(n):
        for suit in ["Spades", "Clubs", "Hearts", "Diamonds"]:
            for value in worth:
                deck.append({"suit": suit, "value": value, "number": worth[value]})
    return deck


def shuffle(deck):
    if not isinstance(deck, list) or len(deck) < 52:
        raise ValueError("need 52 cards")
    for _ in range(3000):
        i = random.randint(0, len(deck) - 1)
        j = random.randint(0, len(deck) - 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def dealcard(deck):
    if not isinstance(deck, list):
        raise TypeError("need a deck")
    return deck[0], deck[1:]


def calcscore(hand):
    if not isinstance(hand, list):
        raise TypeError("need a hand")
    total = sum(card["number"] for card in hand)
    aces = [card["value"] for card in hand].count("Ace")
    while total > 21 and aces > 0:
        total -= 10
        aces -= 1
    return total


def printcard(card):
    if not isinstance(card, dict):
        raise TypeError("need a card")
    print(card["value"] + " of " + card["suit"])


def blackjack(n):
    deck = shuffle(initdeck(n))
    mine, theirs = [], []
    for hand in [mine, mine, theirs, theirs]:
        card, deck = dealcard(deck)
        hand.append(card)
        printcard(card)
    print("You have", calcscore(mine), "and the dealer has", calcscore(theirs))
    if calcscore(mine) == 21 and calcscore(theirs) == 21:
        return print("Nobody wins.")
    if calcscore(mine) == 21:
        return print("Blackjack! You win")
    if calcscore(theirs) == 21:
        return print("Dealer has blackjack, you lose")
    while True:
        answer = input("hit or stand? ")
        if answer == "hit":
            card, deck = dealcard(deck)
            mine.append(card)
            if calcscore(mine) > 21:
                return print("Bust! You lose")
            if len(mine) == 5:
                return print("Charlie! You win")
        elif answer == "stand":
            break
    while calcscore(theirs) < 18:
        card, deck = dealcard(deck)
        theirs.append(card)
        if calcscore(theirs) > 21:
            return print("Dealer busts, you win")
        if len(theirs) == 5:
            return print("You lose to five cards")
    if calcscore(mine) == calcscore(theirs):
        return print("It's a tie")
    print("You win" if calcscore(mine) > calcscore(theirs) else "You lose")


class Link:
    def __init__(self, card):
        self.card = card
        self.next = None


class LinkedList:
    def __init__(self):
        self.head = None
        self.tail = None
        self.size = 0

    def insert(self, card):
        link = Link(card)
        if self.tail is None:
            self.head = link
        else:
            self.tail.next = link
        self.tail = link
        self.size += 1

    def draw(self):
        before, link = None, self.head
        for _ in range(random.randrange(self.size)):
            before, link = link, link.next
        if before is None:
            self.head = link.next
        else:
            before.next = link.next
        if link is self.tail:
            self.tail = before
        self.size -= 1
        return link.card

    def clear(self):
        self.head = self.tail = None
        self.size = 0

    def print(self):
        link = self.head
        while link:
            print(link.card["value"], link.card["suit"])
            link = link.next
