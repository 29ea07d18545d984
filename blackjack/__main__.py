"""The command line: python -m blackjack COMMAND."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from blackjack import __version__, blackjack, play
from blackjack.rules import RULE_SETS


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"expected a whole number, such as 2, not {text!r}"
        ) from None


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blackjack", description="Play, study and mark Blackjack homework."
    )
    parser.add_argument(
        "--version", action="version", version=f"blackjack-kit {__version__}"
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    rule_sets = ", ".join(RULE_SETS)

    game = commands.add_parser("play", help="play the linked-list assignment's game")
    game.add_argument(
        "--rules",
        default="hard-aces",
        metavar="NAME",
        help=f"{rule_sets} (default: %(default)s)",
    )
    game.add_argument(
        "--decks", type=whole_number, metavar="N", help="1 to 1,000 (default: ask)"
    )
    game.add_argument(
        "--seed", type=whole_number, metavar="N", help="the same seed, the same cards"
    )
    game.add_argument(
        "--stack", default="", metavar="CARDS", help='draw these first: "AS KH 9D"'
    )

    homework = commands.add_parser("homework", help="play a round of blackjack(DECKS)")
    homework.add_argument(
        "decks",
        type=whole_number,
        nargs="?",
        default=1,
        metavar="DECKS",
        help="1 to 1,000 (default: 1)",
    )
    return parser


def run(args: argparse.Namespace) -> int:
    if args.command == "play":
        play(args.rules, args.decks, args.seed, args.stack)
    elif args.command == "homework":
        blackjack(args.decks)
    else:
        make_parser().print_help()
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit code."""
    # An old terminal may lack a suit symbol or an accent: that is no reason to stop.
    for stream in [sys.stdin, sys.stdout]:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        code = run(make_parser().parse_args(argv))
        sys.stdout.flush()
        return code
    except BrokenPipeError:  # piped into a program that has stopped reading
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError) as error:
        print(f"blackjack: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
