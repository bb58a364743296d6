"""Moses itself, as in the paper: a user's own installation trains and decodes."""
