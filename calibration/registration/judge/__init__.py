"""Which poses may be called `ok`."""
