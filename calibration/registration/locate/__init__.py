"""Rough poses from nothing: features, matches, and the shape of the depth."""
