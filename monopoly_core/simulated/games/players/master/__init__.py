"""`master`, which trades, bids and builds by the network's judgement, and leaves its other decisions to the expert."""
