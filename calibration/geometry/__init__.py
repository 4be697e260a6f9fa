"""Poses, the lens model, and the least-squares solver that the rest is built on."""
