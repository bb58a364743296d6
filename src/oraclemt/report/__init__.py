"""Tables and experiment tracking."""
