"""The workings of `text.latex`: LaTeX is read into atoms, which are set on one row or several."""
