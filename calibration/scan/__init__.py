"""The scan as a surface, and pictures of it."""
