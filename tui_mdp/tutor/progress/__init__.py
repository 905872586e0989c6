"""What a learner has done: the log, mastery, and reports on them."""
