"""Oracles, which continue any prefix of a translation."""
