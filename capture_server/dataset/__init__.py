"""From results to datasets. Nothing here knows Flask or the database."""
