"""A notebook as a deck of slides, in one file that needs no network."""
