"""The stages from a capture to a result. Nothing from here down knows of the command line or the service."""
