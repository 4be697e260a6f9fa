"""Text files that a person may have saved in an editor."""

import json


def decode_text(data: bytes, errors: str = "strict") -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Notepad and PowerShell write several of these."""
    return data.decode(json.detect_encoding(data), errors)
