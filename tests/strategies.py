"""Hypothesis strategies that several test files share."""

from hypothesis import strategies as st

from blackjack import Rules

RULES = st.builds(
    Rules,
    soft_aces=st.booleans(),
    dealer_stands_on=st.integers(2, 21),
    dealer_wins_ties=st.booleans(),
    player_five_cards=st.sampled_from(["plays on", "wins", "stays"]),
    dealer_five_cards=st.sampled_from(["plays on", "wins"]),
    hole_card=st.booleans(),
    one_pile=st.booleans(),
)
