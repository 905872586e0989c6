"""Exact, bounded evaluation of expressions, and reading what a learner types."""
