"""The page for the kitchen table: one file, in which the network judges a position that is entered by tapping."""
