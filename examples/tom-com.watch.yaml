# Example 1 of Sim and Kwok's paper, with its four rules as they are printed there.
name: tom-com
url: https://example.org/quotes
every: 15m
pattern: '(tom\.com)\s*\S+\s+(\S+)'
rules:
  - R1: If (modified()) notify();
  - R2: If (modified()) download();
  - R3: If (new(2)>2.0) notify();
  - R4: If (new(2)-old(2) ≥ 0.1) notify()
notify: [me@example.org]
