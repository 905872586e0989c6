"""Algorithms stepped through by hand. Each walk is a generator of cards."""
