"""The ontology model, the shipped ontologies, and descriptor extraction."""
