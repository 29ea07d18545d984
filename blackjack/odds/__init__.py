"""Is the game fair? Exact odds, advice on a hand, a simulator and two charts."""

from blackjack._view import View
from blackjack.odds._advice import advise
from blackjack.odds._plots import convergence_chart, strategy_chart
from blackjack.odds._simulator import simulate
from blackjack.odds._solver import exact

__all__ = ["View", "advise", "convergence_chart", "exact", "simulate", "strategy_chart"]
