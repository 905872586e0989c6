"""A lesson on paper, and in Moodle."""
