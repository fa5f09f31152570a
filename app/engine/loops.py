"""Why a Classic deal stops.

Each hour's bottom card points to the pile of its rank. The deal is complete exactly when those
pointers lead from every hour to the centre (Knuth, TAOCP 2.3.4.2, exercise 16).
"""

from .cards import CENTRE, HOURS, Card, Rank, rank_of
from .deals import Deal


def bottom_cards(deal: Deal) -> dict[Rank, Card]:
    return {hour: deal.dealt_to(hour)[0] for hour in HOURS}


def loops(deal: Deal) -> list[tuple[Rank, ...]]:
    """The rings of hours that point only at each other, each from its earliest hour."""
    bottom = bottom_cards(deal)
    found = []
    for hour in HOURS:
        path = [hour]
        while (onward := rank_of(bottom[path[-1]])) != CENTRE and onward not in path:
            path.append(onward)
        is_loop = onward == hour
        if is_loop and hour == min(path, key=HOURS.index):
            found.append(tuple(path))
    return found
