"""Dice really thrown. The rules here are written apart from `model.movement`, so that each checks the other."""
