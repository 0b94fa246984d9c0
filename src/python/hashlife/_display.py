"""Showing values, whatever their size."""

import dataclasses
import struct
import zlib

from ._arguments import spelt

LONGEST_NUMBER = 120
LONGEST_LIST = 12


def brief(value: object) -> str:
    """As repr(), which would refuse an integer of thousands of digits."""
    if type(value) is int:
        text = spelt(value)
        return text if len(text) <= LONGEST_NUMBER else (
            f"{text[:12]}...{text[-6:]} ({len(text.lstrip('-')):,} digits)")
    if type(value) is tuple:
        more = ", ..." if len(value) > LONGEST_LIST else "," if len(value) == 1 else ""
        return f"({', '.join(map(brief, value[:LONGEST_LIST]))}{more})"
    return repr(value)


class Record:
    """The base of the results. They show the fields that apply."""

    def __repr__(self) -> str:
        shown = (f"{field.name}={brief(getattr(self, field.name))}"
                 for field in dataclasses.fields(self)
                 if field.repr and getattr(self, field.name) is not None)
        return f"{type(self).__name__}({', '.join(shown)})"


def png_of(width: int, palette: bytes, pixels: bytes) -> bytes:
    """By hand, since NumPy is all that the package requires."""
    rows = b"".join(b"\0" + pixels[start:start + width] for start in range(0, len(pixels), width))
    chunks = (b"IHDR" + struct.pack(">2I5B", width, len(pixels) // width, 8, 3, 0, 0, 0),
              b"PLTE" + palette, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)
