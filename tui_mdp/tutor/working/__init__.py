"""Derivations put into words and figures: the working, the hints and the steps."""
