"""What both engines need in order to run: seeds, jobs, checkpoints, Dask and compilation. No rule is here."""
