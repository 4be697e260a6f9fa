"""Checks of a lens, its residuals, and undistortion."""
