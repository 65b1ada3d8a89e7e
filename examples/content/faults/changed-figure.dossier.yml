points:
  - id: mercado
    quote: The second-hand market is worth $4 billion.
    speaker: Thriftmoor Institute
    level: third_party
