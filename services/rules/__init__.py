"""The few if-then rules worth reading."""
