"""`Strategy`, compiled: a player of a few fixed habits."""
