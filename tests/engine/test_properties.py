from hypothesis import given
from hypothesis import strategies as st

from app.engine import Deal, IllegalAction, Position, Rule
from app.engine.cards import DECK, RANKS

deals = st.permutations(DECK).map(Deal)
positions = st.builds(
    lambda deal, rule, steps: Position.start(deal, rule).play_on(steps),
    deals,
    st.sampled_from(Rule),
    st.integers(0, 116),
)
actions = st.lists(
    st.just(("undo",))
    | st.tuples(st.sampled_from(["reveal", "place", "restart", "put_back"]))
    | st.tuples(st.sampled_from(["reveal", "place", "restart"]), st.sampled_from(RANKS)),
    min_size=10,
    max_size=80,
)


def attempts(position, actions):
    """Each action with the positions before and after it; None after, if it was refused."""
    for name, *pile in actions:
        try:
            after = getattr(position, name)(*pile)
        except IllegalAction:
            after = None
        yield name, position, after
        position = after or position


@given(positions, actions)
def test_all_52_cards_are_conserved_and_counted(position, actions):
    for _, now, _ in attempts(position, actions):
        down = [card for pile in now.piles.values() for card in pile.down]
        up = [card for pile in now.piles.values() for card in pile.sorted]
        assert sorted([*down, *up, *filter(None, [now.held])]) == sorted(DECK)
        assert (now.down, now.sorted) == (len(down), len(up))
        assert all(card[0] == rank for rank in RANKS for card in now.piles[rank].sorted)


@given(positions, actions)
def test_undo_inverts_every_step_and_playing_on_repeats_it(position, actions):
    for name, before, after in attempts(position, actions):
        if after and name in {"undo", "put_back"}:
            assert getattr(after, after.phase)() == before
        elif after:
            assert after.undo() == before


@given(positions, actions)
def test_no_action_changes_the_position_it_is_tried_on_even_if_refused(position, actions):
    for _, before, _ in attempts(position, actions):
        assert before == Position.start(before.deal, before.rule).play_on(before.step)


@given(deals, st.permutations("CDHS"))
def test_suits_never_matter(deal, suits):
    swap = dict(zip("CDHS", suits, strict=True))
    other = Deal([rank + swap[suit] for rank, suit in deal.cards])
    ends = [Position.start(each, "full-practice").play_on() for each in (deal, other)]
    assert ends[0].step == ends[1].step
    assert Position.start(deal).play_on().sorted == Position.start(other).play_on().sorted
