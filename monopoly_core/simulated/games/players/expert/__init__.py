"""`expert`, a compiled player that values deeds by the exact odds. It sees only what a person at the table could."""
