"""One style, font and canvas for every lab. Importing this package loads no matplotlib; its modules do."""

DPI = 220
