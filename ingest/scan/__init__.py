"""Laser scans: one module for each format."""
