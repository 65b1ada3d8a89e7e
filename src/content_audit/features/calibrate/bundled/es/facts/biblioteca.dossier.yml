points:
  - {id: a, level: primary, speaker: Biblioteca de herramientas de Valdemora, quote: "En nuestro primer año prestamos 4.200 herramientas. Nada salió tantas veces como los taladros."}
  - {id: b, level: primary, speaker: Biblioteca de herramientas de Valdemora, quote: "Algunos de los socios que respondieron a la encuesta dijeron haberse ahorrado la compra de una herramienta."}
  - {id: c, level: third_party, speaker: El informe del ayuntamiento, quote: "Los residuos voluminosos bajaron durante el primer año de la biblioteca. No podemos decir qué parte se debe a ella, si es que hay alguna."}
  - {id: d, level: third_party, speaker: El informe del ayuntamiento, quote: "Recomendamos mantener la apertura de los sábados. El ayuntamiento estudiará pagar una segunda sede."}
  - {id: e, level: primary, speaker: Biblioteca de herramientas de Valdemora, quote: "Casi todas las herramientas se devolvieron en plazo, y nuestros voluntarios arreglaron en el propio taller las que llegaron dañadas."}
  - {id: f, level: self_reported, speaker: El fabricante del programa, quote: "Nuestro programa de préstamos reduce la espera en el mostrador, y a los voluntarios les resulta fácil de aprender."}
