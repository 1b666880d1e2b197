"""The players, who take the decisions that the engine asks for: compiled strategies, and players written in Python."""
