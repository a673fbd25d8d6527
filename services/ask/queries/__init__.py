"""The SQL behind answers, and what asking has learned."""
