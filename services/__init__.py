"""One package a feature, each of the same parts: its stage's steps, its queries, actions and exports."""
