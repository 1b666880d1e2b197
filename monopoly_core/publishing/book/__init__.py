"""The notebooks and the manual as a static site."""
