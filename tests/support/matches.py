"""Measuring one player against a table of others."""

import monopoly_core as mc


def share(game, player, against, players, games=1500, **rules):
    """Of the games that somebody wins, over a fair share."""
    won = decided = 0
    for seat in range(players):
        table = [player if each == seat else against for each in range(players)]
        winners = mc.play(game, games=games // players, seed=1, strategy=table, **rules).games["winner"].dropna()
        won, decided = won + (winners == seat).sum(), decided + len(winners)
    return players * won / decided
