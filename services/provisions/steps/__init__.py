"""The steps that the describe stage takes for provisions."""
