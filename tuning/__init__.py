"""Tuning `expert`, training the network, and searching for counters. Run `python -m tuning --help`."""
