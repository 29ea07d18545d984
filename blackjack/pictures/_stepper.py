"""A slider over a recording."""

import inspect
import textwrap
from html import escape
from typing import Any

import ipywidgets as widgets

from blackjack.pictures._nodes import changes, draw_nodes
from blackjack.pictures._picture import Picture
from blackjack.pictures._recording import Step

MOST_KEY_FRAMES = 6


def steady_order(steps: list[Step]) -> list[int]:
    """Give every node one place for all steps: a new one goes before its successor."""
    order = list(steps[0].shot.nodes)
    last = steps[-1].shot
    for node in last.nodes:
        if node not in order:
            after = last.links[node]
            place = order.index(after) if after in order else len(order)
            order.insert(0 if node == last.names["head"] else place, node)
    return order


def listing(step: Step) -> str:
    """The function's source, with the line that has just run marked."""
    try:
        lines, first = inspect.getsourcelines(step.code)
    except OSError:  # typed at a prompt that keeps no source
        return ""
    rows = []
    for number, line in enumerate(textwrap.dedent("".join(lines)).splitlines(), first):
        if number == step.line:
            rows.append(
                f'<b style="background:#fde68a;color:#000">▶ {escape(line)}</b>'
            )
        else:
            rows.append(f"  {escape(line)}")
    return '<pre style="line-height:1.4;margin:4px 0">' + "\n".join(rows) + "</pre>"


class Stepper(widgets.VBox):  # type: ignore[misc]
    def __init__(self, steps: list[Step]) -> None:
        self._steps = steps
        self._order = steady_order(steps)
        self._slider = widgets.IntSlider(max=len(steps) - 1, description="Step")
        self._view = widgets.HTML()
        controls = [self._slider]
        for label, change in [("Back", -1), ("Next", 1)]:
            button = widgets.Button(description=label, layout={"width": "70px"})
            button.on_click(lambda _, change=change: self._move(change))
            controls.append(button)
        super().__init__([widgets.HBox(controls), self._view])
        self._slider.observe(self._draw, "value")
        self._draw()

    def _move(self, change: int) -> None:
        self._slider.value += change

    def _changed(self, number: int) -> set[int | str]:
        before = self._steps[number - 1].shot if number else None
        return changes(before, self._steps[number].shot)

    def _picture(self, number: int) -> Picture:
        return draw_nodes(self._steps[number].shot, self._order, self._changed(number))

    def _frame(self, number: int) -> str:
        step = self._steps[number]
        caption = step.caption + (f"   ({step.values})" if step.values else "")
        return (
            f'<div style="font-family:monospace;margin-top:6px">{escape(caption)}</div>'
            + self._picture(number)._repr_html_()
        )

    def _draw(self, change: object = None) -> None:
        number = self._slider.value
        self._view.value = (
            f'<div style="min-height:252px">{self._frame(number)}</div>'
            + listing(self._steps[number])
        )

    def _key_frames(self) -> list[int]:
        """The first step, the last, and those that change a link of the list."""
        last = len(self._steps) - 1
        relinking = [
            number
            for number in range(1, last)
            if any(c == "head" or isinstance(c, int) for c in self._changed(number))
        ]
        return [0, *relinking[: MOST_KEY_FRAMES - 2], last]

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super()._repr_mimebundle_(**kwargs),
            "text/html": "".join(self._frame(number) for number in self._key_frames()),
            "text/plain": repr(self),
        }

    def __repr__(self) -> str:
        return "\n".join(
            f"{self._steps[number].caption}: {self._picture(number)!r}"
            for number in self._key_frames()
        )
