"""Whole games with several players. It reads the description, and never the matrices."""
