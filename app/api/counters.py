"""What earlier releases offered in place of moves, put into moves. Nothing else knows of these.

A client may save with a *counter* and a *branch*. A branch is an unbroken line of play. Along one,
the higher counter is the later. Of two branches, the one that has gone further stands.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from ..storage.game import Game, merge
from ..storage.tables import EPOCH

_MILLISECOND = timedelta(milliseconds=1)


def counter_and_branch(game: Game) -> tuple[int, int]:
    """A game that anything else has moved since such a save is on a branch of its own."""
    counter, branch, revision = game.last_counted_save
    if revision == game.revision:
        return counter, branch
    return max(counter + 1, (game.played_at - EPOCH) // _MILLISECOND), game.revision


def counted(copy: Game, counter: int, branch: int, arrived: datetime) -> Game:
    """Its counter dates it, but never in the future."""
    moment = EPOCH + min(counter, (arrived - EPOCH) // _MILLISECOND) * _MILLISECOND
    return replace(copy.at_time(moment), last_counted_save=(counter, branch, 0))


def is_counted(copy: Game) -> bool:
    return copy.last_counted_save[2] == 0


def merge_counted(kept: Game, save: Game) -> Game:
    counter, branch = counter_and_branch(kept)
    new_counter, new_branch, _ = save.last_counted_save
    last_counter, last_branch, _ = kept.last_counted_save
    is_repeat = new_branch == last_branch and new_counter <= last_counter
    if new_branch == branch:
        stands = new_counter > counter
    else:
        stands = not is_repeat and (save.step, new_counter) > (kept.step, counter)
    game = merge(kept, _outranking(kept, save) if stands else _giving_way(save))
    highest = max(counter, new_counter)
    if stands:
        return replace(game, last_counted_save=(highest, new_branch, game.revision))
    if new_counter > counter:
        # Such a client takes the server's copy only if its counter is as high.
        return replace(game, last_counted_save=(highest, branch, game.revision))
    return game


def keep_here(kept: Game, imported: Game) -> Game:
    """A game that has been played here keeps its step."""
    if kept.moves or kept.result:
        return merge(kept, _giving_way(imported).at_time(EPOCH))
    return merge(kept, imported)


def keep_later(kept: Game, imported: Game) -> Game:
    if imported.played_at > kept.played_at and imported.step != kept.step:
        return merge(kept, _outranking(kept, imported))
    return keep_here(kept, imported)


def _outranking(kept: Game, copy: Game) -> Game:
    moves = kept.moves + (copy.step != kept.step)
    return replace(copy, moves=max(copy.moves, moves))


def _giving_way(copy: Game) -> Game:
    return replace(copy, step=0, moves=0)
