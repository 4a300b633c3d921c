"""Bytes as editors save them, turned into text."""

import codecs
from typing import Final

SNIFFED: Final = 256
"""How many of a file's first bytes `wide_encoding` wants."""


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if the first bytes show it by a mark or by their zeros."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[:SNIFFED:2].count(0), start[1:SNIFFED:2].count(0)
    if max(even, odd) * 4 > len(start[:SNIFFED]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or a Windows code page.

    >>> {decode("Zoë".encode(name)) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")}
    {'Zoë'}
    """
    if wide := wide_encoding(data):
        return data.decode(wide, errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return _korean(data) or data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _korean(data: bytes) -> str | None:
    # Accented letters side by side can pass for the Korean code page, but seldom for Hangul.
    try:
        text = data.decode("euc-kr")
    except UnicodeDecodeError:
        return None
    return text if all(c.isascii() or "가" <= c <= "힣" or c in "♠♤♥♡♣♧◆◇" for c in text) else None
