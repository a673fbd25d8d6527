"""Transport orders consolidated into truck loads."""
