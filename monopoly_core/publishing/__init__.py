"""A notebook as a run, a page, a deck of slides or a book."""
