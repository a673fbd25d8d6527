"""Finding what passages say: a linear first stage, a second that sees the document, and teaching."""
