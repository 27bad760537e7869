"""A PNG or JPEG with only what it takes to draw it. The pixels are copied, not compressed again.

The rest can tell where, when and by whom a photograph was taken, or hold an uncropped preview.
"""

import re
import struct

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_CHUNKS = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP sBIT pHYs".split()
# In compressed data 0xFF is followed by zero or by a restart marker, so any other pair is a segment's marker.
JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
END_OF_IMAGE, START_OF_SCAN, FIRST_APPLICATION = 0xD9, 0xDA, 0xE0
COLOUR_SEGMENTS = (b"ICC_PROFILE\0", b"Adobe")


def without_metadata(content: bytes) -> bytes:
    return bare_png(content) if content.startswith(PNG_SIGNATURE) else bare_jpeg(content)


def bare_png(content: bytes) -> bytes:
    kept, start, kind = [PNG_SIGNATURE], len(PNG_SIGNATURE), b""
    while kind != b"IEND" and start + 8 <= len(content):
        length, kind = struct.unpack_from(">I4s", content, start)
        if kind in PNG_CHUNKS:
            kept.append(content[start : start + length + 12])
        start += length + 12
    return b"".join(kept)


def bare_jpeg(content: bytes) -> bytes:
    """Stops at the first picture's end: phones append previews and video."""
    kept, end, kind = [content[:2]], 2, 0
    while marker := JPEG_MARKER.search(content, end):
        if kind == START_OF_SCAN:
            kept.append(content[end : marker.start()])
        if (kind := marker[0][1]) == END_OF_IMAGE:
            return b"".join([*kept, marker[0]])
        end = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        body = content[marker.end() + 2 : end]
        if kind < FIRST_APPLICATION or body.startswith(COLOUR_SEGMENTS):
            kept.append(content[marker.start() : end])
        elif kind == FIRST_APPLICATION and body.startswith(b"JFIF\0"):  # without its preview
            kept.append(marker[0] + struct.pack(">H14s", 16, body[:12]))
    return b"".join([*kept, content[end:]])  # cut short, which viewers forgive
