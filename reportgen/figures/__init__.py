"""One style, font and canvas for every lab. Importing this package loads no matplotlib; its modules do."""

from pathlib import Path

DPI = 220
FONT = Path(__file__).with_name("font") / "ReportgenSans.otf"
