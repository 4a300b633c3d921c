"""Standard input as lines, in flat memory, whatever its encoding and line ends."""

import codecs
import re
import sys
from collections.abc import Iterator
from io import BufferedReader, IncrementalNewlineDecoder
from typing import cast

from pegboard.encoding import decode, wide_encoding

_CHUNK = 1 << 15
_RAW_BYTES = re.compile("[\udc80-\udcff]")


def batches_of_lines(longest: int) -> Iterator[list[str]]:
    """The lines that have arrived so far, so that a caller can answer before waiting for more.

    A line longer than `longest` may be cut short, though never to `longest` or less.
    """
    stream = cast(BufferedReader, sys.stdin.buffer)
    data = stream.read1(_CHUNK)
    encoding = wide_encoding(data)
    codec = codecs.getincrementaldecoder(encoding or "utf-8-sig")
    decoder = IncrementalNewlineDecoder(codec("replace" if encoding else "surrogateescape"), True)
    unfinished = ""
    while data:
        *lines, unfinished = (unfinished + decoder.decode(data)).split("\n")
        unfinished = unfinished[: longest + 1]
        yield [_mend(line) for line in lines]
        data = stream.read1(_CHUNK)
    yield [_mend(line) for line in (unfinished + decoder.decode(b"", final=True)).split("\n")]


def _mend(line: str) -> str:
    """A line that was not UTF-8, read in its own code page."""
    if line.isascii() or not _RAW_BYTES.search(line):
        return line
    return decode(line.encode(errors="surrogateescape"))
