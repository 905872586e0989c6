"""Teaching: questions, grading, mistakes, working, runs, progress and review."""
