"""What earlier runs published. A row is stored once, with the runs for which it stood."""
