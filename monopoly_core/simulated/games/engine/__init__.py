"""The rules of a whole game, compiled. They ask, and players answer: nothing here knows any strategy."""
