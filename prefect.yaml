# For `prefect deploy --all`. `kinfold deployments` prints one with your schedules.
name: kinfold
pull: []
deployments:
- entrypoint: kinfold.flows.analyze.analyze
  name: (all datasets)
  description: Runs each dataset of the workspace in turn.
  parameters: {}
  schedules: []
  work_pool:
    name: kinfold
