"""The small core: board, cards, dice and rules, what one roll can do, and from these the matrices and the odds."""
