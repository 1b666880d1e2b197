"""Simulating one token with dice and cards. This code reads the game's description, and never the matrices."""
