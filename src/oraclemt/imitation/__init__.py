"""Roll-ins, exploration and losses, in plain torch."""
