"""Each module measures one part against its peers: `python -m benchmarks.NAME DATA_FOLDER [PART...]`."""
