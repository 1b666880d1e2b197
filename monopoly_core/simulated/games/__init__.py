"""Simulating whole games with several players. This code reads the game's description, and never the matrices."""
