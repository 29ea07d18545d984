"""Checking right answers, and marking a class beside starting as many bare Pythons."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from homework import DICTS, PARTS, RIGHT, edited, run

from blackjack.tutor import check

CLASS = [
    *RIGHT.values(),
    edited(DICTS, "while total", "if total"),
    edited(DICTS, "< 18", "< 17"),
    edited(DICTS, "range(3000)", "range(100)"),
    edited(DICTS, "        self.size -= 1\n", ""),
    edited(DICTS, "        total -= 10\n        aces -= 1", "        pass"),  # endless
]


def seconds(function, *args, **settings):
    start = time.perf_counter()
    function(*args, **settings)
    return time.perf_counter() - start


slowest = max(seconds(check, run(code)[p]) for code in RIGHT.values() for p in PARTS)
print(f"slowest check of a right answer: {slowest:.2f} s")
bare = sum(seconds(subprocess.run, [sys.executable, "-c", ""]) for _ in range(60))
print(f"starting 60 bare Pythons in turn: {bare:.1f} s")
for size in [60, 600]:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(size):
            Path(folder, f"{number}.py").write_text(CLASS[number % len(CLASS)])
        command = [sys.executable, "-m", "blackjack", "check", folder]
        taken = seconds(subprocess.run, command, capture_output=True, check=True)
        print(f"{size} submissions: {taken:.1f} s")
