"""From a question's words to conditions and figures."""
