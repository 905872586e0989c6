"""The mathematics: models, backups, solvers, returns and sample updates."""
