"""Phrase-based translation, FST caching and the lattice store."""
