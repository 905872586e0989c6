"""The kinds of thing that a learner is asked for, and how each is graded."""
