"""What both engines need in order to run: seeds, jobs, checkpoints, Dask and the compile cache. It knows no rules."""
