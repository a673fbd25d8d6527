# For `prefect deploy --all`. `kinfold deployments` prints this file for your own datasets and schedules.
name: kinfold
pull: []
deployments:
- entrypoint: kinfold.flows.analyze.analyze
  name: all datasets
  description: Runs each dataset of the workspace in turn.
  parameters: {}
  schedules: []
  work_pool:
    name: kinfold
