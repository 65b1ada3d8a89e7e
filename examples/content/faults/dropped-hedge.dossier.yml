points:
  - id: carga
    quote: Cada unión aguanta hasta 90 kg.
    speaker: Colafix
    level: self_reported
