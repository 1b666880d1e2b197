"""A small neural network that gives each player's chance of winning. docs/master.md says how it learnt them.

Begin with layout.py, which holds the data. features.py describes a position in numbers, and layers.py judges them.
"""
