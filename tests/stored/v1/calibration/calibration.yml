version: 1
checklist: editorial
profile: articulo
channel: Repairs at home.
pieces:
  sound.md:
  padded.md:
    faults:
      sin_relleno: The second sentence says nothing.
    unsure: [sin_ideas_repetidas]
