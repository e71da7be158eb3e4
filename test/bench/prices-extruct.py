"""Prints the CPU seconds that extruct takes over the pages named on standard input."""

import gzip
import sys
import time

import extruct

pages = [gzip.open(path).read() for path in sys.stdin.read().splitlines()]
started = time.process_time()
for page in pages:
    # Only the three syntaxes that carry prices: its default, all six, takes several times as long.
    extruct.extract(page, syntaxes=["json-ld", "microdata", "opengraph"], errors="ignore")
print(time.process_time() - started)
