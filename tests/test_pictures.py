import xml.etree.ElementTree as ElementTree

import pytest
from homework import CLASSES, DICTS, broken, run

from blackjack import LinkedList, initdeck, parse_cards
from blackjack.pictures import show, step_through, to_html
from blackjack.pictures._cards import SUIT_SHAPES
from blackjack.pictures._nodes import CHANGED

CARDS = parse_cards("AS 7H KD")


@pytest.mark.parametrize("card", initdeck(1)[13:26], ids=lambda card: card.value)
def test_a_card_has_its_pips(card):
    ElementTree.fromstring(show(card).svg)
    pips = {"Ace": 1, "Jack": 2, "Queen": 2, "King": 2}.get(card.value, card.number)
    assert show(card).svg.count(SUIT_SHAPES["Diamonds"]) == pips + 2


def test_big_things_are_shortened():
    assert repr(show(initdeck(1000))).endswith("and 51,896 more")
    picture = show(LinkedList(initdeck(1000)), around=30_000)
    assert len(picture.svg) < 8000
    assert "29,998 more" in picture.svg


def test_a_students_text_stays_text():
    for thing in [["<script>\0"], run(DICTS)["Link"]("<a>")]:
        tags = {node.tag for node in ElementTree.fromstring(show(thing).svg).iter()}
        assert {tag.split("}")[1] for tag in tags} <= {
            "svg",
            "g",
            "rect",
            "text",
            "path",
            "circle",
        }
        assert to_html(thing).count("<") == 1


def test_bad_input_is_named():
    with pytest.raises(TypeError, match="cannot show 7"):
        show(7)
    with pytest.raises(IndexError, match="no position 3"):
        show(LinkedList(CARDS), around=3)
    with pytest.raises(TypeError, match="without calling it"):
        step_through(LinkedList(CARDS).draw())
    with pytest.raises(ValueError, match="too many to watch"):
        step_through(LinkedList(initdeck(3)).draw)


def filled(names):
    pile = names["LinkedList"]()
    for card in names["initdeck"](1)[:3]:
        pile.insert(card)
    return pile


@pytest.mark.parametrize("source", [DICTS, CLASSES], ids=["dicts", "classes"])
def test_a_students_list_is_drawn_the_same_every_time_and_its_cycle_is_marked(source):
    pile = filled(run(source))
    assert show(pile).svg == show(filled(run(source))).svg
    assert repr(show(pile)).count(" of ") == 3
    pile.head.next.next.next = pile.head
    assert "cycle!" in show(pile).svg


def test_a_step_through_follows_the_real_lines():
    pile = LinkedList(CARDS)
    stepper = step_through(pile.remove_at, 1)
    assert list(pile) == [CARDS[0], CARDS[2]]
    captions = [step.caption for step in stepper._steps]
    relink = captions.index("After previous.next = node.next")
    assert captions[-1] == "Done: it returned the 7 of Hearts"
    picture = stepper._picture(relink)
    assert picture.words == (
        "head -> Ace of Spades -> King of Diamonds -> None; "
        "previous: Ace of Spades; node: 7 of Hearts"
    )
    assert CHANGED in picture.svg and "unreachable" not in picture.svg
    assert "unreachable" in stepper._picture(len(captions) - 1).svg
    stepper._slider.value = relink
    assert "▶         previous.next = node.next" in stepper._view.value
    assert stepper._repr_mimebundle_()["text/html"].count("<img") == 3


@pytest.mark.parametrize(
    ("old", "new", "ending"),
    [
        ("            link = link.next\n", "", "endless loop"),
        ("while link:", "while link.next.next.next.next:", "AttributeError"),
    ],
)
def test_a_faulty_operation_is_recorded_up_to_its_end(old, new, ending):
    assert ending in repr(step_through(filled(broken(old, new)).print))
