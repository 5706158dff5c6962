"""Turns the bytes of a file that somebody has typed into text."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "cp1252"]


def decoded(data: bytes) -> str | None:
    """Return the text in UTF-8, UTF-16, UTF-32 or Windows-1252, or None if it is no plain text."""
    from charset_normalizer import from_bytes  # It is slow to import, and seldom needed.

    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    text = str(match)
    return None if match is None or "\0" in text or text.startswith(("{\\rtf", "%PDF")) else text
