"""A recording that arrives in segments while it is filmed. docs/live.md gives the format."""
