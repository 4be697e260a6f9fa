"""Photos: one module for each format."""
