"""Prints the seconds that extruct takes over the pages named on standard input."""

import gzip
import sys
import time

import extruct

pages = [gzip.open(path).read() for path in sys.stdin.read().splitlines()]
for _ in ("warm-up", "measured"):
    started = time.perf_counter()
    for page in pages:
        # Only the three syntaxes that carry prices, which is quicker than its default of six.
        extruct.extract(page, syntaxes=["json-ld", "microdata", "opengraph"], errors="ignore")
print(time.perf_counter() - started)
