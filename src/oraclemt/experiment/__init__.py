"""An experiment's config, and what it means for each stage."""
