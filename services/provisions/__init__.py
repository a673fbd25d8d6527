"""Provisions: what each document says, by the shipped weights and by what people have taught."""
