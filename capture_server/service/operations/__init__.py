"""What a request does: each function changes the catalog in the transaction that it is given."""
