"""Poses for photos and phone frames, with the scan as the map."""
