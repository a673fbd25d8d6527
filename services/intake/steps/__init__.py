"""The steps of the ingest stage."""
