"""Arguments and wiring. Everything else is imported when a command needs it."""
