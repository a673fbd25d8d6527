"""One versioned task a stage: load, compute, store."""
