"""What users do without Prefect, and the steps that tasks share with them."""
