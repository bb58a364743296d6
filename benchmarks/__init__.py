"""Each figure is a ratio to a plain peer, from one run. docs/performance.md has the method."""
