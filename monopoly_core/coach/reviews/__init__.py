"""Reviewing a played game: each turn is recorded, played again with one thing changed, and judged."""
