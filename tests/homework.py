"""Students' homework for the tests: right in several styles, and ways to break it."""

import linecache
from pathlib import Path

FOLDER = Path(__file__).parent / "data" / "homework"
DICTS = (FOLDER / "dicts.py").read_text()
CLASSES = (FOLDER / "classes.py").read_text()
PARTS = [
    *["initdeck", "shuffle", "dealcard", "calcscore", "printcard", "blackjack"],
    "LinkedList",
]
SWAPS = DICTS[
    DICTS.index("    for _ in range(3000)") : DICTS.index(
        "    return deck\n\n\ndef deal"
    )
]


def edited(source, *edits):
    """Edits are old, new, old, new..."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def with_fields(definition):
    """The dicts homework with cards of a class, and the library's shuffle."""
    return edited(
        DICTS,
        *("import random", f"import random\n{definition}"),
        *(
            '{"suit": suit, "value": value, "number": worth[value]}',
            "Card(suit, value, worth[value])",
        ),
        *('["suit"]', ".suit", '["value"]', ".value", '["number"]', ".number"),
        *("isinstance(card, dict)", "isinstance(card, Card)"),
        *(SWAPS, "    random.shuffle(deck)\n"),
    )


RIGHT = {
    "dicts": DICTS,
    "classes": CLASSES,
    "named tuples": with_fields(
        "import collections\nCard = collections.namedtuple('Card', 'suit value number')"
    ),
    "dataclasses": with_fields(
        "import dataclasses\n"
        "Card = dataclasses.make_dataclass('Card', ['suit', 'value', 'number'])"
    ),
    "capital keys": edited(
        DICTS, '"suit"', '"Suit"', '"value"', '"Value"', '"number"', '"Number"'
    ),
}


def run(source):
    """Run the source as a notebook cell would be, and return its names."""
    name = f"<student {hash(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    names = {"__name__": "student"}
    exec(compile(source, name, "exec"), names)
    return names


def broken(*edits):
    return run(edited(DICTS, *edits))
