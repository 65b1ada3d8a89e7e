points:
  - id: filter
    quote: Our filter traps 99% of fine dust.
    speaker: Hushvent
    level: self_reported
