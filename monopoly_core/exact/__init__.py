"""Further exact answers from the table of outcomes: waits, laps, real decks, rent and risk."""
