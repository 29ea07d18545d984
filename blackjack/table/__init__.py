"""A Blackjack table for notebooks, made of ipywidgets."""

from blackjack.table._table import Table

__all__ = ["Table"]
