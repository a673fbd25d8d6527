"""The ontology model, the shipped ontologies, and the extraction of descriptors."""
