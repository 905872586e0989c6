"""The server that gives a class the tutor over SSH."""
