"""Throwing dice and drawing cards. It reads the description and never the matrices."""
