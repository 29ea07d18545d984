"""Click to changed page in JupyterLab, beside a bare button; and growth over time."""

import gc
import statistics
import sys
import tempfile
import tracemalloc
from pathlib import Path

import ipywidgets

sys.path.insert(0, str(Path(__file__).parent.parent))
from browser import jupyterlab

from blackjack.table import Table

BARE = """
import ipywidgets as w
button, page = w.Button().add_class("bj-deal"), w.HTML("0")
button.on_click(lambda _: setattr(page, "value", str(int(page.value) + 1)))
w.VBox([button, page]).add_class("bj-table")
"""
TABLE = """
from blackjack.table import Table
table = Table("casino", decks=6, seed=1)
table._coach.value = {coach}
table
"""
# From the click to the first change in the felt's HTML.
CLICKS = """async (table) => {
  const times = [];
  for (let i = 0; i < 200; i++) {
    const wanted = i % 2 ? ".bj-hit:enabled" : ".bj-stand:enabled";
    const button = table.querySelector(wanted) ?? table.querySelector(".bj-deal");
    const felt = table.querySelector(".widget-html-content");
    const changed = new Promise((done) =>
      new MutationObserver(done).observe(felt, { childList: true }));
    const start = performance.now();
    button.click();
    await changed;
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 100));
  }
  return times;
}"""

with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab:
    for name, cell in [
        ("a bare button", BARE),
        ("the table", TABLE.format(coach=False)),
        ("with the coach", TABLE.format(coach=True)),
    ]:
        page = lab.run(cell)
        page.wait_for_selector(".bj-deal")
        page.wait_for_timeout(2000)
        times = page.locator(".bj-table").evaluate(CLICKS)
        print(f"{name}: median {statistics.median(times):.0f} ms")
        page.close()

table = Table("casino", seed=1)
table._coach.value = True
tracemalloc.start()
for played in range(1, 1201):
    for move in ["deal", "stand"]:
        table._buttons[move].click()
    if played in [200, 1200]:
        gc.collect()
        kilobytes = tracemalloc.get_traced_memory()[0] / 1000
        count = len(ipywidgets.widget._instances)
        print(f"after {played:,} rounds: {count} widgets, {kilobytes:,.0f} kB")
