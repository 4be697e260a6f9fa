"""Files to typed captures: one module for each format."""

# pycolmap's wheel carries a zlib of its own. Loaded first, it corrupts the heap at the next compression.
import zlib  # noqa: F401
