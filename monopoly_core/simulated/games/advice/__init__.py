"""Advice on a position, from playing it on many times."""
