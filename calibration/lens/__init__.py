"""Lenses: projection, checks, self-calibration and undistortion."""
