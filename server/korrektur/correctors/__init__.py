"""Systems that propose edits to sentences."""
