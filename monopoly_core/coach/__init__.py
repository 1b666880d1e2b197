"""A coach: who is winning, what to offer, and where a game went wrong."""
