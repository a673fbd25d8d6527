"""The demo's data: generated contracts and orders, and a real clinical table."""
