points:
  - id: promesa
    quote: Our tube uses up to 60% less energy than a fluorescent one and lasts about 50,000 hours.
    url: https://luminorte.example/t8
    speaker: Luminorte
    level: self_reported
  - id: precio
    quote: Each tube costs €11.90 and comes with a 5-year warranty.
    url: https://luminorte.example/t8
    speaker: Luminorte
    level: primary
  - id: ensayo
    quote: Ensayamos 24 tubos. El ahorro medio fue del 47,5 %, y el 12,5 % de los tubos falló durante la prueba.
    url: https://candela.example/tubos
    date: 2026-02-12
    speaker: Laboratorio Candela
    level: third_party
  - id: ayuda
    quote: >-
      La ayuda cubrirá hasta el 40 % de la compra, con un máximo de 1.500 euros. No se admitirán facturas anteriores
      a la solicitud. El plazo termina el 30/06/2026.
    speaker: Ayuntamiento
    level: primary
