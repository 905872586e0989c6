"""Tools for people who write lessons: check, new and export."""
