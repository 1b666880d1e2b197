"""The rules of a whole game, compiled. The rules ask and the players answer: nothing here knows any strategy.

Begin with table.py, which holds the data, and questions.py, which lists what a player is asked.
"""
