"""What people correct in the results."""
