"""Teaching the network by self-play: `python -m tuning learn`."""
