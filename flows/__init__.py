"""Prefect flows, deployments, and starting Prefect."""
