"""Phone recordings: one module for each app."""
