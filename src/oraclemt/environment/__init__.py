"""The locked conda environment in which every number is computed."""
