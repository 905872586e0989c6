"""What is taught: lesson files, the catalogue, and lessons bound to parameter values."""
