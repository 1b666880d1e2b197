"""Simulation, in which dice are really thrown: for one token in `token/`, and for whole games in `games/`.

The rules here are written apart from `model.movement`, so that each checks the other.
"""
