"""Those who answer the rules' questions: compiled strategies, and players written in Python."""
