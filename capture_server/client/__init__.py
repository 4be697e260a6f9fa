"""The crew's side of the API."""
