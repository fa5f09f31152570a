"""Saves by counter, and the two older ways of importing, put in terms of moves.

A client may save with a *counter* and a *branch*. A branch is an unbroken line of play. Along one,
the higher counter is the later. Of two branches, the one that has gone further stands.

An import may ask to keep the copy that is *here*, or the one played *later*. Each of these picks a
winner in its own way, and then sets the copy's moves so that the merge agrees.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from ..storage.game import Game, LegacySave, merge
from ..storage.tables import EPOCH

_MILLISECOND = timedelta(milliseconds=1)


def counter_and_branch(game: Game) -> tuple[int, int]:
    """A game that anything else has moved since such a save is on a branch of its own."""
    last = game.last_legacy_save
    if last and last.revision == game.revision:
        return last.counter, last.branch
    played = (game.played_at - EPOCH) // _MILLISECOND
    return max(last.counter + 1 if last else 0, played), game.revision


def from_legacy_save(copy: Game, counter: int, branch: int, arrived: datetime) -> Game:
    """Its counter dates it, but never in the future."""
    moment = EPOCH + min(counter, (arrived - EPOCH) // _MILLISECOND) * _MILLISECOND
    return replace(
        copy.at_time(moment), last_legacy_save=LegacySave(counter, branch, copy.revision)
    )


def merge_legacy_save(kept: Game, save: Game) -> Game:
    counter, branch = counter_and_branch(kept)
    new_counter, new_branch = counter_and_branch(save)
    last = kept.last_legacy_save
    is_repeat = last is not None and new_branch == last.branch and new_counter <= last.counter
    if new_branch == branch:
        save_wins = new_counter > counter
    else:
        save_wins = not is_repeat and (save.step, new_counter) > (kept.step, counter)
    game = merge(kept, _as_winner(kept, save) if save_wins else _as_loser(save))
    highest = max(counter, new_counter)
    if save_wins:
        return replace(game, last_legacy_save=LegacySave(highest, new_branch, game.revision))
    if new_counter > counter:
        # Such a client takes the server's copy only if its counter is as high.
        return replace(game, last_legacy_save=LegacySave(highest, branch, game.revision))
    return game


def keep_here(kept: Game, imported: Game) -> Game:
    """A game that has been played here keeps its step."""
    if kept.moves or kept.result:
        return merge(kept, _as_loser(imported).at_time(EPOCH))
    return merge(kept, imported)


def keep_later(kept: Game, imported: Game) -> Game:
    """A later copy at the same step changes nothing, not even the date."""
    if imported.played_at > kept.played_at and imported.step != kept.step:
        return merge(kept, _as_winner(kept, imported))
    return keep_here(kept, imported)


def _as_winner(kept: Game, copy: Game) -> Game:
    moves = kept.moves + (copy.step != kept.step)
    return replace(copy, moves=max(copy.moves, moves))


def _as_loser(copy: Game) -> Game:
    return replace(copy, step=0, moves=0)
