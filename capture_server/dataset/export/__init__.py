"""A result as a dataset that other tools open: one module for each format."""
