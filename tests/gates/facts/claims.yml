# Claims beside their dossier. `pass` must not be stopped; any other key is the rule that must stop its claims,
# or, after `advice`, note them.
# The sources are invented. The claims are model-written and model-labelled.
- points:
    - {id: a, speaker: Bicinorte, level: primary, date: 2026-03-04, url: "https://bicinorte.example/tarifas", quote: "El abono anual cuesta 45 euros e incluye los primeros 30 minutos de cada viaje. Cada media hora adicional se cobra a 0,60 €."}
    - {id: b, speaker: Bicinorte, level: self_reported, date: 2026-01-20, quote: "En 2025 superamos los 2,3 millones de viajes, un 18 % más que el año anterior."}
    - {id: c, speaker: Observatorio de la Movilidad, level: third_party, date: 2025-11-12, url: "https://movilidad.example/informe-2025", quote: "El 34,2 % de los usuarios combina la bici con el metro y el 12 % la combina con el autobús. La muestra fue de 3.412 personas."}
    - {id: d, speaker: Rodalia, level: primary, date: 2026-02-10, quote: "Nuestra tarifa plana es de 79 euros al año. Tenemos 210 estaciones y 2.600 bicicletas."}
    - {id: e, speaker: Bicinorte, level: primary, date: 2026-03-04, quote: "La red cuenta con 148 estaciones. Las 20 nuevas abrirán el 15 de septiembre."}
  pass:
    - Por 45 € tienes el abono anual de Bicinorte, con media hora gratis en cada trayecto.
    - A partir de ahí, cada 30 minutos extra son 60 céntimos.
    - Bicinorte presume de más de 2,3 millones de viajes en 2025.
    - La empresa asegura que los viajes crecieron un 18 %.
    - Los viajes crecieron un 18 %, siempre según Bicinorte.
    - Los viajes crecieron un 18 %. Eso dice la propia Bicinorte.
    - Bicinorte, que opera el servicio desde hace años, dice haber pasado de los dos millones de viajes.
    - Algo más de un tercio de los usuarios combina bici y metro.
    - Aproximadamente uno de cada tres usuarios enlaza con el metro.
    - Solo el 12 % la combina con el autobús, frente al 34,2 % del metro.
    - El Observatorio preguntó a unas 3.400 personas.
    - El informe, de noviembre de 2025, se basa en 3412 encuestados.
    - Rodalia cobra 79 € anuales; Bicinorte, 45.
    - Rodalia tiene 210 estaciones, frente a las 148 de Bicinorte.
    - Con 148 estaciones, Bicinorte es más pequeña que Rodalia.
    - Es más pequeña que Rodalia, con sus 148 estaciones.
    - Bicinorte abrirá veinte estaciones nuevas el 15 de septiembre de 2026.
    - La ampliación llegará en septiembre.
    - Hay dos opciones, y las dos tienen sus pegas.
    - 7 errores que cometí al empezar a pedalear
    - Imagina que haces 40 viajes al mes.
    - Llevo tres años yendo en bici y no vuelvo al coche ni en mil años.
    - En la segunda parte veremos el paso 3, que es el más largo.
    - La app (versión 5.2.1) funciona en Android 14 y en iOS 18.
    - Tómate 5 minutos para revisar los frenos.
    - Ejecuta `bici --limite 300` y listo.
    - Lo del «último kilómetro» suena a folleto.
    - Seguro que te has preguntado «¿y qué hago si llueve toda la semana?».
    - Las [tarifas](http://www.bicinorte.example/tarifas/?utm_source=blog#abono) están claras.
    - Si te ha gustado, [suscríbete](https://boletin.example/alta).
    - The annual pass costs €45, and Rodalia runs 2,600 bikes.
    - The company says it passed 2.3 million trips in 2025.
  changed-figure:
    - El abono anual de Bicinorte cuesta 54 euros.
    - Rodalia cobra 79 euros al mes.
    - Rodalia cobra 79 dólares al año.
    - El abono incluye las primeras 30 horas de cada viaje.
    - Bicinorte dice que superó los 2.300 millones de viajes.
    - Casi la mitad de los usuarios combina la bici con el metro.
    - Menos del 30 % de los usuarios combina la bici con el metro.
    - La muestra fue de más de 4.000 personas.
    - Las nuevas estaciones abrirán el 15 de octubre.
    - Rodalia tiene doscientas cincuenta estaciones.
    - Bicinorte abrirá diez estaciones nuevas.
    - Rodalia runs 2.600 million bikes.
  other-subject:
    - Rodalia tiene 148 estaciones.
    - Bicinorte tiene 2.600 bicicletas.
    - Rodalia tiene 2.600 estaciones.
    - El 34,2 % de los usuarios combina la bici con el autobús.
    - Bicinorte tiene 210 estaciones y Rodalia tiene 148 estaciones.
    - Según Rodalia, el 12 % combina la bici con el autobús.
    - Las nuevas estaciones de la red abrirán el 4 de marzo de 2026.
  dropped-hedge:
    - Según Bicinorte, fueron 2,3 millones de viajes.
  unattributed-self-report:
    - Los viajes de Bicinorte crecieron un 18 %.
    - Según los expertos, los viajes crecieron un 18 %.
    - Los viajes crecieron un 18 %, según el barrio.
  unsourced-figure:
    - Bicinorte tiene cuatro talleres.
  unsourced-link:
    - Lo cuenta [este estudio](https://otro.example/papers/77).
    - Mira [las condiciones](https://bicinorte.example/condiciones).
  advice unmarked-rounding:
    - El 34 % de los usuarios combina la bici con el metro.
  advice minor-figure:
    - Cada bici pesa 23 kilos.
- points:
    - {id: speed, speaker: Fernbase, level: self_reported, date: 2026-05-06, url: "https://fernbase.example/blog/v3", quote: "Fernbase 3.0 runs analytical queries up to 12x faster and uses about 40% less memory. Cold starts fell from 900 ms to 120 ms."}
    - {id: price, speaker: Fernbase, level: primary, date: 2026-05-06, quote: "The Team plan is $29 per user per month. The Business plan is $59 per user per month and adds single sign-on. Storage costs $0.12 per GB."}
    - {id: lab, speaker: Ostrava Database Lab, level: third_party, date: 2026-06-18, quote: "Across 22 queries we measured a speed-up of between 2 and 4 times. Three queries were slower than before."}
    - {id: round, speaker: Marrow Ventures, level: primary, date: 2025-10-01, quote: "We led Fernbase's $48 million Series B, which values the company at $1.2 billion."}
    - {id: ceo, speaker: "Ines Calloway, CEO of Fernbase", level: primary, date: 2026-05-07, quote: "We would rather be boring and correct than clever and wrong. Version 2 stays supported until December 31, 2027."}
  pass:
    - Fernbase claims queries run up to twelve times faster in version 3.0.
    - By Fernbase's own numbers, memory use drops by roughly 40%.
    - The vendor reports cold starts of 120 ms, down from 900 ms.
    - Cold starts now take 0.12 seconds, Fernbase says.
    - Fernbase says queries are as much as 12× faster. It also uses around 40 percent less memory.
    - "Fernbase says the new release brings:\n\n- queries up to 12x faster\n- about 40% less memory"
    - Team costs $29/user/month, while Business is $59.
    - You pay 12 cents per GB for storage.
    - Single sign-on means the $59 tier.
    - "| Plan | Price per user |\n|---|---|\n| Team | $29 |\n| Business | $59 |"
    - An independent lab saw 2–4x across 22 queries, and three of them got slower.
    - The Ostrava lab measured at most 4x.
    - Fernbase raised $48M in October 2025 at a $1.2bn valuation.
    - The company is valued at more than a billion dollars.
    - Fernbase vale 1.200 millones de dólares tras una ronda de casi 50 millones.
    - "\"We would rather be boring and correct,\" Calloway said."
    - "Calloway wants the product to be “boring and correct […] clever and wrong” is the alternative."
    - "Calloway put it this way:\n\n> We would rather be boring and correct than clever and wrong."
    - "> Note: back up your data before you upgrade."
    - Support for version 2 ends on 31 December 2027.
    - Version 2 is supported through the end of 2027.
    - Top 10 things to check before you upgrade
    - "There are 3 catches:\n\n- cost\n- lock-in\n- tooling"
    - It returns HTTP 429 on port 5432 under PostgreSQL 16, and supports UTF-8 and SHA-256.
    - One of the best parts is that a second node takes a minute to add.
    - I spent two days on the upgrade, and half of that was waiting.
    - Click "Save and deploy to production" when you are done.
    - It is a 24/7 service, built like it is the 1990s.
    - See [Fernbase](https://fernbase.example) for more.
  changed-figure:
    - Fernbase vale 1,2 billones de dólares.
    - Fernbase says cold starts fell to 120 seconds.
    - The Team plan is $29 per user per year.
    - Storage costs $1.20 per GB.
    - The Series B was €48 million.
    - Five queries were slower than before.
    - Version 2 stays supported until December 31, 2026.
    - Marrow Ventures led the Series B in 2024.
  dropped-hedge:
    - Fernbase says queries run 12x faster.
    - Fernbase says queries run at least 12x faster.
    - The lab measured a speed-up of 4 times.
    - Fernbase says it uses 40% less memory.
  other-subject:
    - "| Plan | Price per user |\n|---|---|\n| Team | $59 |\n| Business | $29 |"
    - The Team plan is $59 per user per month.
    - According to the Ostrava Database Lab, queries run up to 12x faster.
  unattributed-self-report:
    - Queries run up to 12x faster.
    - Independent reviewers say Fernbase cut cold starts to 120 ms.
    - In our tests, Fernbase ran up to 12x faster.
  unsourced-quotation:
    - "\"We would rather be fast and correct than clever and wrong,\" Calloway said."
    - Calloway told investors that "the competition is already finished".
    - "> Our rivals have nothing left to offer.\n>\n> — Ines Calloway"
    - Fernbase calls the release "a revolution".
  misattributed-quotation:
    - Marrow Ventures said that "we would rather be boring and correct than clever and wrong".
  translated-quotation:
    - "Calloway dijo: «Nuestros rivales ya no tienen nada que decir»."
  unsourced-figure:
    - Fernbase has 4,000 customers.
    - Nine out of ten migrations finish overnight.
  reversed-direction:
    - Fernbase says cold starts fell from 120 ms to 900 ms.
  advice unattributed-self-report:
    - Fernbase handles insurance claims up to 12x faster.
- points:
    - {id: a, speaker: National Statistics Office, level: primary, date: 2026-04-28, quote: "The unemployment rate fell to 9.8% in the first quarter of 2026, 0.7 percentage points lower than a year ago. Youth unemployment stood at 23.1%. There were 2,412,300 people out of work."}
    - {id: b, speaker: Housing Trust, level: third_party, date: 2026-02-02, quote: "Rents rose 6.5% last year. One in five tenants spends more than half of their income on rent. The average flat measures 72 square metres."}
    - {id: c, speaker: Solvento, level: self_reported, date: 2026-03-15, quote: "Our 45 MW wind farm powers some 30,000 homes and has doubled local tax income."}
  pass:
    - El paro bajó al 9,8 % en el primer trimestre de 2026.
    - La tasa de paro se redujo hasta el 9,8 por ciento, siete décimas menos.
    - Son 0,7 puntos porcentuales menos que hace un año.
    - Son 0,7 puntos menos que hace un año.
    - El paro juvenil es del 23,1 %.
    - Hay 2,4 millones de personas sin trabajo.
    - Hay 2 412 300 parados.
    - Unemployment is now below 10%, and almost a quarter of young people are out of work.
    - The NSO published the figures on 28 April.
    - Los alquileres subieron un 6,5 % en 2025.
    - El 20 % de los inquilinos dedica más del 50 % de sus ingresos al alquiler.
    - A fifth of tenants spend over half their income on rent.
    - El piso medio tiene 72 m².
    - Solvento afirma que su parque de 45 megavatios abastece a unos treinta mil hogares.
    - Solvento says the farm supplies tens of thousands of homes.
    - The second half of the report is about housing.
  changed-figure:
    - El paro bajó un 0,7 %.
    - Rents rose 6.5% in 2023.
    - One in three tenants spends more than half of their income on rent.
    - The average flat measures 72 square feet.
    - Solvento says its wind farm produces 45 GW.
    - Solvento says it has tripled local tax income.
    - The unemployment rate fell to 9.8% in the third quarter of 2026.
  other-subject:
    - Solvento says the farm powers millions of homes.
    - Youth unemployment stood at 9.8%.
    - The Housing Trust counted 2,412,300 tenants.
    - Los alquileres subieron un 23,1 %.
  unattributed-self-report:
    - The wind farm has doubled local tax income.
    - El parque abastece a unos 30.000 hogares.
  unsourced-figure:
    - Hay 24 millones de personas sin trabajo.
    - El paro juvenil es del 32,1 %.
- points:
    - {id: a, speaker: Biblioteca de Valdemora, date: 2026-09-01, quote: "Del 3 al 5 de octubre celebramos la feria. Abrimos a las 10:30 y la entrada cuesta desde 4,50 €. El aforo máximo es de 120 personas."}
    - {id: b, quote: "El préstamo dura tres semanas y se puede renovar dos veces. Cada socio puede llevarse hasta 8 libros."}
    - {id: c, quote: "El edificio se inauguró en 1987 y se reformó en 2014. Guarda un millón y medio de documentos."}
  pass:
    - La feria empieza el 3 de octubre y termina el 5 de octubre de 2026.
    - The fair runs October 3–5 and opens at 10:30 am.
    - Hay entradas a partir de cuatro euros con cincuenta.
    - Caben 120 personas.
    - El préstamo es de 21 días, renovable 2 veces.
    - El límite es de ocho libros por socio.
    - Puedes llevarte 8 libros como máximo.
    - Inaugurado en 1987, el edificio pasó por una reforma en 2014.
    - Guarda 1,5 millones de documentos.
    - It holds one and a half million documents.
  changed-figure:
    - La biblioteca abre a las 11:30 y la entrada es barata.
    - El préstamo dura tres meses.
    - El préstamo dura cuatro semanas.
    - El edificio se inauguró en 1978.
    - Guarda medio millón de documentos.
  dropped-hedge:
    - La entrada cuesta 4,50 €.
    - Cada socio se lleva 8 libros.
  other-subject:
    - El edificio se inauguró en 2014.
  unsourced-figure:
    - La feria termina el 6 de octubre.
- points:
    - {id: a, speaker: Granja Tolvera, level: primary, date: 2026-02-11, url: "https://tolvera.example/cestas", quote: "La cesta familiar pesa 7,5 kg y cuesta 24,90 €. Repartimos en 14 municipios."}
    - {id: b, speaker: Granja Tolvera, level: self_reported, date: 2026-02-11, quote: "Nueve de cada diez clientes repiten al mes siguiente."}
    - {id: c, speaker: Universidad de Montaraz, level: third_party, date: 2025-09-30, quote: "Drip irrigation cut water use by as much as 38% on the 126 plots that we monitored over three seasons."}
    - {id: d, speaker: Huerta Brisal, level: primary, date: 2026-01-08, quote: "Servimos 1.150 pedidos semanales. El envío es gratuito a partir de 35 euros."}
  pass:
    - La cesta grande de Tolvera trae siete kilos y medio por 24,90 euros.
    - Son 7.500 gramos de verdura por menos de 25 €.
    - Tolvera llega a catorce pueblos.
    - La granja sostiene que el 90 % de su clientela repite.
    - Si hacemos caso a Tolvera, nueve de cada diez compradores vuelven.
    - Tolvera sitúa en el 90 % la tasa de repetición.
    - El riego por goteo llegó a ahorrar hasta un 38 % de agua.
    - El goteo ahorra, en el mejor de los casos, un 38 % de agua.
    - La universidad siguió 126 parcelas durante tres campañas.
    - Se analizó más de un centenar de parcelas.
    - Brisal despacha más de mil pedidos cada semana.
    - Brisal no cobra el envío desde 35 €.
    - En Brisal el envío sale gratis si gastas 35 euros o más.
    - En enero de 2026, Brisal servía 1150 pedidos por semana.
    - Vamos por partes. Primero el precio y, en segundo lugar, el sabor.
    - Te dejo cuatro recetas para no tirar nada.
    - La regla número 1 es lavar bien las hojas.
    - Un par de tomates buenos valen más que diez mediocres.
    - No hay dos cestas iguales.
    - Es una de las tres o cuatro cosas que más me gustan del invierno.
  changed-figure:
    - La cesta familiar cuesta 29,40 €.
    - La cesta familiar pesa 7,5 g.
    - Tolvera reparte en cuarenta municipios.
    - Brisal sirve 1.150 pedidos diarios.
    - Brisal sirve 11.500 pedidos semanales.
    - Según Tolvera, ocho de cada diez clientes repiten.
  dropped-hedge:
    - El riego por goteo ahorra un 38 % de agua.
    - El riego por goteo ahorra más de un 38 % de agua.
  other-subject:
    - Tolvera sirve 1.150 pedidos semanales.
    - Brisal reparte en 14 municipios.
    - Tolvera reparte en 126 municipios.
  unattributed-self-report:
    - El 90 % de los clientes de Tolvera repite.
  unsourced-figure:
    - Tolvera emplea a 9 personas.
  advice minor-figure:
    - La granja ocupa doce hectáreas.
  advice unattributed-self-report:
    - La cesta cuesta 24,90 €, dice Tolvera. Nueve de cada diez clientes repiten.
- points:
    - {id: a, speaker: Hallowmere, level: self_reported, date: 2026-07-14, url: "https://hallowmere.example/news/cell", quote: "Our new cell charges to 80% in 11 minutes and keeps more than 90% of its capacity after 3,000 cycles."}
    - {id: b, speaker: Hallowmere, level: primary, date: 2026-07-14, quote: "Production starts in Q3 2027 at a £1.4bn plant that will employ 850 people."}
    - {id: c, speaker: Transport Safety Board, level: third_party, date: 2026-03-03, quote: "We recorded 47 battery fires in 2025, compared with 61 in 2024. Fires remain rare, and most began while the vehicle was parked."}
    - {id: d, speaker: Dr Amara Voss, level: third_party, date: 2026-07-20, quote: "Lab results are not road results. I'd wait for a winter of real data."}
  pass:
    - Hallowmere says the cell reaches 80% in eleven minutes.
    - Hallowmere's claim is an 11-minute charge to 80%.
    - The firm promises over 90% capacity after three thousand cycles.
    - An 11-minute charge is what Hallowmere advertises.
    - If Hallowmere is right, the cell lasts 3,000 cycles.
    - The £1.4 billion factory is due to open in the third quarter of 2027.
    - The factory should create 850 jobs.
    - La planta costará 1.400 millones de libras y dará trabajo a 850 personas.
    - Battery fires fell from 61 to 47 between 2024 and 2025.
    - There were fewer than 50 fires last year.
    - The board counted 47 fires in 2025, down from 61.
    - Voss is cautious. "Lab results are not road results," she says.
    - As Voss put it, “I’d wait for a winter of real data.”
    - Hallowmere unveiled the cell on July 14.
    - Hallowmere unveiled the cell on 14/07/2026.
    - I have three doubts, and the first one is cost.
    - Think of it as Battery 2.0.
    - That is only half the story.
    - Two things stand out in Hallowmere's announcement.
    - Hallowmere is one of many start-ups chasing a so-called "forever battery".
    - Hallowmere's site has a page called "Why our cells last longer".
  changed-figure:
    - Hallowmere says the cell charges to 80% in 11 hours.
    - Hallowmere says it lasts 30,000 cycles.
    - The plant will cost £1.4m.
    - The plant will cost $1.4 billion.
    - La planta costará 1,4 billones de libras.
    - The board recorded 74 battery fires in 2025.
    - Production starts in 2028.
    - Production starts in Q1 2027.
    - Hallowmere unveiled the cell on June 14, 2026.
  other-subject:
    - Hallowmere says the cell charges to 90% in 11 minutes.
    - The board recorded 61 battery fires in 2025.
    - Voss says the cell lasts 3,000 cycles.
  dropped-hedge:
    - Hallowmere says the cell keeps 90% of its capacity.
  unattributed-self-report:
    - The cell charges to 80% in 11 minutes.
  unsourced-quotation:
    - Voss says that "lab results are as good as road results".
    - The board warned that "fires are becoming common".
    - "The board's verdict: “Fires remain rare, and most began while the vehicle was charging.”"
  unsourced-link:
    - Hallowmere has [more on the cell](https://hallowmere.example/news/cell-specs).
    - The board published the numbers [here](https://tsb.example/2025/fires).
  unsourced-figure:
    - Hallowmere holds seventeen patents.
  advice unattributed-self-report:
    - The plant will employ 3,000 people.
- points:
    - {id: a, speaker: Cobralia, level: primary, date: 2025-12-01, quote: "La comisión es del 1,4 % más 0,25 € por operación. Las devoluciones tardan entre 5 y 10 días hábiles."}
    - {id: b, speaker: Banco Central, level: third_party, date: 2025-10-15, quote: "Los pagos con tarjeta alcanzaron los 98.400 millones de euros, y el efectivo cayó al 57 % de las compras."}
    - {id: c, speaker: Cobralia, level: self_reported, date: 2025-12-01, quote: "Ya confían en nosotros más de 12.000 comercios."}
    - {id: d, speaker: Cobralia, level: primary, date: 2025-12-01, quote: "Desde el 1 de febrero exigiremos la verificación en dos pasos."}
  pass:
    - Cobralia se queda un 1,4 % y 25 céntimos de cada cobro.
    - Cobralia takes 1.4% plus €0.25 per transaction.
    - Una devolución tarda de cinco a diez días.
    - Una devolución puede tardar hasta diez días.
    - Las tarjetas movieron casi 100.000 millones de euros.
    - Card payments reached €98.4 billion.
    - Las tarjetas movieron 98,4 mil millones de euros.
    - Más de la mitad de las compras aún se paga en efectivo.
    - Cobralia declara más de doce mil comercios.
    - Cobralia cifra sus clientes en más de 12.000.
    - Son más de 12 mil comercios, en cifras de la compañía.
    - La verificación en dos pasos será obligatoria el 1 de febrero de 2026.
    - El primero de febrero cambia el acceso.
  changed-figure:
    - La comisión es del 14 %.
    - Las tarjetas movieron 98.400 euros.
    - Card payments reached €98.4 million.
    - Las devoluciones tardan entre 5 y 10 horas.
  dropped-hedge:
    - Las devoluciones tardan 5 días hábiles.
  unattributed-self-report:
    - Más de 12.000 comercios usan Cobralia.
    - Cobralia cuenta con más de 12.000 comercios.
  unsourced-figure:
    - La verificación será obligatoria desde el 1 de marzo.
  advice number-only:
    - La comisión es del 57 %.
- points:
    - {id: a, speaker: Port Authority, date: 2026-03-05, quote: "The new ferry terminal opened on Tuesday. Work began four years ago, and fares rise next month."}
    - {id: b, speaker: Brightwake, date: 2026-01-09, quote: "Skiff scored 81.5 on the comfort index. Dory scored 74.2 on the comfort index."}
  pass:
    - The terminal opened on March 3, 2026.
    - Work on the terminal began in 2022.
    - Los precios suben en abril de 2026.
    - Dory got 74.2, some way behind Skiff's 81.5.
    - "CVE-2026-10234 hit x86-64 builds of Skiff 2.1, see #4221."
    - Skiff has been 64-bit since 1.4.
  changed-figure:
    - The terminal opened on March 2, 2026.
    - Since 2019, work on the terminal has gone on.
  other-subject:
    - Dory scored 81.5 on the comfort index.
  advice number-only:
    - The mayor resigned over a corruption scandal in January 2026.
- points:
    - {id: a, speaker: Veltrana, level: primary, date: 2025-05-14, url: "https://example.com/veltrana/planes", quote: "El plan Clínica admite 12 agendas y cuesta 1.188 euros anuales. Los datos se alojan en 2 centros europeos."}
    - {id: b, speaker: Veltrana, level: self_reported, date: 2025-06-02, quote: "Nuestros clientes reducen a la mitad las llamadas y ahorran de media 6,5 horas por semana."}
    - {id: c, speaker: Instituto Marenga, level: third_party, date: 2025-03-21, quote: "Al menos 230 consultas sufrieron un ciberataque en 2024. El coste medio ascendió a 18.700 euros. La formación del personal es la medida más eficaz."}
  pass:
    - El plan Clínica de Veltrana permite gestionar una docena de agendas por 1188 € al año.
    - Veltrana guarda los datos en dos centros de datos de Europa.
    - Veltrana afirma haber reducido las llamadas de sus clientes un 50 %.
    - Los clientes ahorran seis horas y media a la semana, señala Veltrana.
    - Tal y como indica Veltrana, el ahorro es de 6,5 horas semanales.
    - Veltrana atribuye a su producto un ahorro de 6,5 horas semanales.
    - Veltrana calcula un ahorro de 6,5 horas por semana.
    - El ahorro que anuncia Veltrana es de 6,5 horas semanales.
    - Para Veltrana, el ahorro es de 6,5 horas semanales.
    - Un mínimo de 230 consultas fueron atacadas en 2024.
    - Más de doscientas consultas sufrieron un ataque el año pasado.
    - Cada ataque costó de media cerca de 19.000 euros.
    - Cada ataque costó unos 18,7 mil euros.
    - El informe del Instituto Marenga salió el 21 de marzo.
    - 'Marenga lo tiene claro: "la formación del personal es la medida más eficaz".'
    - Para el instituto, la formación es «la medida más eficaz».
    - Antes de firmar, hazte estas 4 preguntas.
    - El capítulo 3 de la guía es el que más me gusta.
    - Mi consejo número uno es empezar por poco.
    - Con Veltrana 2 todo parece más sencillo.
    - Lo explico en 3 pasos, sin prisas.
    - Esta es la segunda entrega de una serie de cuatro.
    - Hay mil maneras de organizar una agenda.
    - Dale un par de semanas antes de juzgar.
    - Primera regla, no corras. Segunda regla, pregunta.
    - 'Veltrana me convence por dos motivos: es simple y es barato.'
    - Veltrana tiene sus luces y sus sombras, como las otras dos.
  changed-figure:
    - El plan Clínica admite 21 agendas.
    - El plan Clínica cuesta 1.188 euros mensuales.
    - Según Veltrana, se ahorran 6,5 horas al día.
    - Según Veltrana, se ahorran 65 horas por semana.
    - El coste medio ascendió a 187.000 euros.
    - El coste medio ascendió a 18.700 pesos.
    - Los datos se alojan en tres centros europeos.
    - Al menos 230 consultas sufrieron un ciberataque en 2023.
  dropped-hedge:
    - Como mucho 230 consultas sufrieron un ciberataque.
  other-subject:
    - Al menos 230 consultas sufrieron un ciberataque en 2025.
  unattributed-self-report:
    - Veltrana reduce a la mitad las llamadas.
    - Está demostrado que con Veltrana se ahorran 6,5 horas por semana.
    - Un estudio independiente dice que se ahorran 6,5 horas por semana.
    - Se dice que con Veltrana se ahorran 6,5 horas por semana.
  unsourced-quotation:
    - 'Marenga lo tiene claro: "la formación del personal es la medida más barata".'
    - El instituto habla de «una epidemia silenciosa».
    - En palabras de su directora, «nadie está a salvo de esto».
  unsourced-figure:
    - Veltrana nació en 2016.
    - Dos de cada tres ataques empiezan por un correo.
    - Con Veltrana, las citas aumentan un quince por ciento.
  advice minor-figure:
    - Veltrana se implanta en tres días.
  advice number-only:
    - Veltrana tiene 12 centros.
  advice dropped-hedge:
    - Exactamente 230 consultas sufrieron un ciberataque.
- points:
    - {id: a, speaker: Corvanta, level: primary, date: 2025-08-12, url: "https://example.com/corvanta/limits", quote: "The API allows 600 requests per minute. Uploads are limited to 25 MB, and deleted records are recoverable for 14 days."}
    - {id: b, speaker: Corvanta, level: self_reported, date: 2025-09-03, quote: "Our model catches 96.4% of coding errors and can process up to 1.5 million claims a day."}
    - {id: c, speaker: Penhallow Research, level: third_party, date: 2025-04-17, quote: "Small practices spend an average of $8,900 a year on software, while hospitals spend $2.1 million. Only 9% have a dedicated IT manager."}
    - {id: d, speaker: Duskwell, level: primary, date: 2025-02-20, quote: "Duskwell keeps deleted records for 30 days."}
  pass:
    - Corvanta caps the API at six hundred calls a minute.
    - You can upload files of up to 25 MB.
    - Anything you delete in Corvanta can be restored for two weeks.
    - Duskwell gives you a month, against 14 days at Corvanta.
    - Corvanta puts its detection rate at 96.4%.
    - In Corvanta's own testing, the model caught 96.4 percent of errors.
    - Corvanta, citing its own data, reports a 96.4% catch rate.
    - Corvanta's marketing promises up to 1.5M claims daily.
    - The model is said by Corvanta to catch 96.4% of errors.
    - Corvanta dice que su modelo detecta el 96,4 % de los errores y procesa hasta un millón y medio de reclamaciones al día.
    - Small practices pay just under $9,000 annually; hospitals, over $2 million.
    - Fewer than one in ten has an IT manager.
    - Menos del 10 % tiene un responsable de informática.
    - Los hospitales gastan 2,1 millones de dólares.
    - Penhallow's April 2025 study is worth reading.
    - Rule 1 of buying software is to read the limits page. Rule 2 is to read it twice.
    - There are two kinds of buyer, and I have been both.
    - My three favourite features are all boring.
    - Give the trial a week or two.
    - Part 2 of this series will cover pricing.
    - Corvanta v4 is nicer than v3.9.
    - I'd give Corvanta a second chance.
    - Corvanta does one thing well.
    - Let's look at 4 limits that matter.
  changed-figure:
    - The API allows 600 requests per second.
    - The API allows 6,000 requests per minute.
    - Uploads are limited to 25 GB.
    - Corvanta says its model catches 94.6% of coding errors.
    - Corvanta dice que procesa hasta 1.500 millones de reclamaciones al día.
    - Small practices spend $8,900 a month on software.
    - Only 19% have a dedicated IT manager.
  other-subject:
    - Corvanta keeps deleted records for 30 days.
    - Hospitals spend $8,900 a year on software.
    - Small practices spend $2.1 million on software.
    - Corvanta catches 9% of coding errors.
  dropped-hedge:
    - Corvanta says it processes 1.5 million claims a day.
  unattributed-self-report:
    - With a 96.4% catch rate, Corvanta is hard to beat.
    - Corvanta's model catches 96.4% of errors in rejected claims, which says a lot.
    - Corvanta's reports catch 96.4% of coding errors.
  unsourced-link:
    - The limits are on [this page](https://example.com/corvanta/quotas).
    - Corvanta is cheap ([source](https://news.example.org/a/1)).
  unsourced-figure:
    - Corvanta is used by two thousand clinics.
    - Penhallow published the study in April 2024.
    - Corvanta is three times cheaper.
  advice minor-figure:
    - Setup takes 45 minutes.
- points:
    - {id: a, speaker: Verdalia, level: primary, date: 2025-03-10, quote: "El plan familiar cuesta 14,90 euros al mes y admite hasta 6 perfiles."}
    - {id: b, speaker: Verdalia, level: self_reported, date: 2025-06-02, quote: "Nuestros usuarios reducen el desperdicio de comida un 27 % en los tres primeros meses."}
    - {id: c, speaker: Instituto Marenta, level: third_party, date: 2025-04-15, quote: "El 41,8 % de los hogares tira fruta cada semana. El 17 % tira pan."}
    - {id: d, speaker: Cestia, level: primary, date: 2025-02-01, quote: "Cestia reparte en 38 municipios y cobra 3,50 euros por envío."}
  pass:
    - Si nos fiamos de Verdalia, el desperdicio baja un 27 % en tres meses.
  other-subject:
    - El 41,8 % de los hogares tira pan.
- points:
    - {id: a, speaker: Northwick Labs, level: third_party, date: 2025-08-20, quote: "Across 1,260 test runs, the Corvane engine finished a build in a median of 42 seconds, against 118 seconds for Tallis."}
    - {id: b, speaker: Corvane, level: self_reported, date: 2025-07-01, quote: "Teams using Corvane ship 3 times more often."}
    - {id: c, speaker: Corvane, level: primary, date: 2025-09-12, quote: "Version 5 ships today. It supports 14 languages and needs at least 8 GB of RAM."}
    - {id: d, speaker: Tallis, level: primary, date: 2025-05-05, quote: "Tallis has 85 employees and raised $31 million in its Series B."}
  pass:
    - By Corvane's account, teams ship 3x more often.
    - You will need 8 GB of RAM or more.
    - Corvane requires 8 GB of RAM.
- points:
    - {id: a, speaker: Ayuntamiento de Lorbea, level: primary, date: 2025-10-06, quote: "Las obras del puente comenzarán el 3 de noviembre y durarán unos 18 meses. El presupuesto asciende a 4,2 millones de euros."}
    - {id: b, speaker: Asociación Vecinal Ribera, level: third_party, date: 2025-10-09, quote: "Por el puente pasan cada día entre 9.000 y 11.000 vehículos. Nadie nos ha consultado sobre los desvíos."}
    - {id: c, speaker: Construcciones Peral, level: self_reported, date: 2025-09-30, quote: "Hemos entregado a tiempo el 96 % de nuestras obras desde 2015."}
  pass:
    - Se prevé que las obras duren 18 meses.
    - Construcciones Peral se jacta de cumplir los plazos en el 96 % de sus obras desde 2015.
- points:
    - {id: a, speaker: Halden Health, level: primary, date: 2024-11-18, quote: "Starting January 6, our clinics will open from 7 a.m. to 9 p.m. Appointments can be cancelled up to 24 hours in advance."}
    - {id: b, speaker: Brightmoor Institute, level: third_party, date: 2025-02-11, quote: "One in four patients waited longer than 30 days. The average wait was 19.4 days, down from 26 days in 2023."}
    - {id: c, speaker: Halden Health, level: self_reported, date: 2025-03-03, quote: "Patient satisfaction rose from 71% to 88% after the change."}
  pass:
    - In 2023 the average wait was 26 days.
    - You can cancel until 24 hours before the visit.
  reversed-direction:
    - The average wait was 26 days, down from 19.4 days.
- points:
    - {id: a, speaker: Lumena, level: primary, date: 2025-05-14, quote: "La batería dura hasta 30 horas y se carga por completo en 90 minutos. Pesa 245 gramos."}
    - {id: b, speaker: Lumena, level: primary, date: 2025-05-14, quote: "Los auriculares salen a la venta el 2 de junio por 179 €, con dos años de garantía."}
    - {id: c, speaker: Revista Sonora, level: third_party, date: 2025-06-20, quote: "En nuestra prueba la batería aguantó 26 horas. Le damos un 8,5 sobre 10."}
  changed-figure:
    - Tienen tres años de garantía.
- points:
    - {id: a, speaker: Pellworth, level: primary, date: 2025-01-21, quote: "The free tier includes 5 projects and 10,000 events per month. Paid plans start at $29 per month."}
    - {id: b, speaker: Pellworth, level: primary, date: 2025-04-08, quote: "On April 2, a faulty deploy took the dashboard offline for 47 minutes. About 1,200 customers were affected. No data was lost."}
    - {id: c, speaker: Ostrava Research, level: third_party, date: 2025-06-30, quote: "Spending on analytics tools reached $12.6 billion in 2024 and is expected to grow 11% a year through 2028."}
  pass:
    - Paid plans begin at $29/month.
- points:
    - {id: a, speaker: Fundación Olmedal, level: third_party, date: 2025-03-12, quote: "El 63,7 % de las bibliotecas rurales abre menos de veinte horas a la semana."}
    - {id: b, speaker: Fundación Olmedal, level: third_party, date: 2025-03-12, quote: "El estudio incluyó 1.480 bibliotecas de 11 provincias."}
  other-subject:
    - El estudio incluyó 11 bibliotecas.
- points:
    - {id: a, speaker: Zentrava, level: self_reported, date: 2025-07-08, quote: "In our own tests, the new scanner reads 1,200 labels per minute with an error rate of 0.3%."}
    - {id: b, speaker: Zentrava, level: primary, date: 2025-07-08, quote: "The scanner costs $2,450 and ships on 15 August 2025. The warranty lasts three years."}
  pass:
    - In tests run by Zentrava itself, the error rate was 0.3%.
    - Based on Zentrava's internal measurements, it handles twelve hundred labels a minute.
    - Zentrava rates the scanner at 1,200 labels per minute.
    - Zentrava maintains the error rate is only 0.3%.
    - "My two cents: a scanner should be boring."
    - En pruebas de la propia Zentrava, la tasa de error fue del 0,3 %.
    - A tenor de las mediciones de Zentrava, el error es del 0,3 %.
- points:
    - {id: a, speaker: Mirabela, level: primary, date: 2025-02-18, quote: "Hoy abrimos nuestra oficina de Oporto. Con ella ya son 7 sedes y 312 personas en plantilla."}
    - {id: b, speaker: Mirabela, level: primary, date: 2024-10-01, quote: "Las devoluciones se aceptan durante un máximo de 30 días. El reembolso tarda entre 3 y 5 días hábiles."}
    - {id: c, speaker: Consultora Tresval, level: third_party, date: 2025-01-09, quote: "Mirabela tiene una cuota de mercado del 12,4 %; su rival Dorvia, del 31 %."}
  pass:
    - El plazo de devolución es de 30 días.
    - Returns are accepted within 30 days.
- points:
    - {id: a, speaker: Harrow Institute, level: third_party, date: 2025-09-03, quote: "Heat pumps cut household bills by as much as 38% in well-insulated homes. Installation cost an average of £11,300."}
    - {id: b, speaker: Energy Office, level: primary, date: 2025-04-01, quote: "The grant covers up to £7,500 per home. Applications close on 31 December 2027. So far, 48,216 grants have been paid."}
  pass:
    - In the best cases, bills fell by 38%.
    - El ahorro llega a ser del 38 % en casas bien aisladas.
- points:
    - {id: a, speaker: Kovari, level: primary, date: 2025-06-11, quote: "We believe that backups you have never restored are not backups. Snapshots are taken every 15 minutes and kept for one year."}
    - {id: b, speaker: Kovari, level: self_reported, date: 2025-06-11, quote: "We have had zero data-loss incidents and serve more than 2 million accounts."}
  pass:
    - Kovari takes a snapshot every quarter of an hour.
    - Kovari me parece la típica herramienta de «instalar y olvidarse del tema».
  changed-figure:
    - Snapshots are kept for one month.
- points:
    - {id: a, speaker: Daily Ledger, level: third_party, date: 2019-03-14, quote: "The band has sold 12m records and played to 1.4m fans. Its drummer, Ian Roake, 67, retired after 41 years. Their debut went to No.3 in the UK. A farewell tour is planned for October."}
  pass:
    - The band has sold 12 million records.
    - Roake retired after four decades.
    - In March 2019 the band announced a farewell tour for October 2019.
  changed-figure:
    - Their debut peaked at number 2 in the UK.
    - The farewell tour was moved to December.
  unsourced-figure:
    - Roake left during season 4 of the documentary.
- points:
    - {id: a, speaker: Harbor Times, level: third_party, date: 2021-07-02, quote: "The 180-pound sculpture, 6ft tall, stood 3 miles from the port from 1987-94. Temperatures hit 104 degrees Fahrenheit. The FY2020 budget was $3.46 million. Attendance in 2019/20 was 52,310. The team won 3-1 and finished 2nd. It was built in the nineties by a dozen workers. The U-21 side has won it two times. The school teaches grades 9 through 12. She died Monday aged 91."}
  pass:
    - It stood 3 miles (5 km) from the port.
    - She died on June 28, 2021, at the age of 91.
    - She died in June 2021.
- points:
    - {id: a, speaker: Metro Post, level: third_party, date: 2018-11-06, quote: "Voters gave Ruiz 52.37 percent against 47.63 for Hale, a margin of 1,204 votes. Ruiz, a mother of three, served on the council from 2009 until last year. The hearing was held on the 5th of Sept. and a second will follow on Dec 3. She was ranked #14 in a poll and signed a 2 yr deal. The line is 12.5km long with 9 stops. She beat both rivals."}
  pass:
    - Ruiz won with 52.4% of the vote.
    - The 12.5-kilometre (7.8 mi) line has nine stations.
- points:
    - {id: a, speaker: Almarin, level: primary, date: 2025-03-04, quote: "Each workspace can hold up to 250 boards. Files larger than 100 MB are rejected. Deleted boards can be restored for 14 days."}
    - {id: b, speaker: Almarin, level: self_reported, date: 2025-08-19, quote: "Customers tell us they spend 22% less time in meetings."}
    - {id: c, speaker: Tovell, level: primary, date: 2025-02-12, quote: "Tovell charges $8 per user per month and keeps deleted boards for 90 days."}
    - {id: d, speaker: Greyfield Institute, level: third_party, date: 2025-10-01, quote: "Of 2,015 managers surveyed, 48.9% use more than three planning tools."}
  pass:
    - Almarin keeps deleted boards for 14 days, while Tovell keeps them for 90.
- points:
    - {id: a, speaker: Nubaria, level: primary, date: 2025-06-17, quote: "Hemos reducido el precio del almacenamiento un 15 %, hasta los 0,017 dólares por gigabyte. El tráfico de salida sigue costando 0,09 dólares."}
    - {id: b, speaker: Nubaria, level: primary, date: 2025-08-22, quote: "La avería del 19 de agosto empezó a las 14:05 y se resolvió en tres horas y media. Afectó al 4 % de las cuentas."}
    - {id: c, speaker: Analistas Corvo, level: third_party, date: 2025-09-30, quote: "Nubaria es el tercer proveedor de la región, con unos 18.000 clientes."}
  pass:
    - El gigabyte cuesta ahora 0,017 $, un 15 % menos.
- points:
    - {id: a, speaker: Olivara, level: primary, date: 2025-11-03, quote: "La cosecha de este año alcanzó las 8.640 toneladas. El litro se venderá a 6,80 euros."}
    - {id: b, speaker: Olivara, level: self_reported, date: 2025-11-03, quote: "El riego por goteo nos ahorra hasta un 35 % de agua."}
    - {id: c, speaker: Instituto Belmar, level: third_party, date: 2025-02-20, quote: "El 72,3 % de las almazaras exporta. Se entrevistó a 415 productores."}
  pass:
    - El ahorro de agua, de hasta un 35 %, es una estimación de la propia Olivara.
  unsourced-quotation:
    - Marta Roldán tachó la cosecha de «la peor que se recuerda en años».
- points:
    - {id: a, speaker: Fennick, level: primary, date: 2025-05-07, quote: "Starting June 1, the API will allow 600 requests per minute, up from 120. Keys now expire after 180 days."}
    - {id: b, speaker: Fennick, level: self_reported, date: 2025-03-25, quote: "Our fraud model blocks 98.5% of stolen cards."}
    - {id: c, speaker: Larkhill Audit, level: third_party, date: 2025-08-14, quote: "We found no critical flaws and two medium ones. Fennick fixed both within 48 hours."}
    - {id: d, speaker: Paydrift, level: primary, date: 2025-04-02, quote: "Paydrift allows 300 requests per minute and charges 1.9% per transaction."}
  pass:
    - Fennick believes its model stops 98.5% of stolen cards.
- points:
    - {id: a, speaker: Museo Arganda, level: primary, date: 2025-09-01, quote: "La exposición abre el 10 de octubre y reúne 126 obras de 43 artistas. La entrada general cuesta 12 euros; la reducida, 7."}
    - {id: b, speaker: Museo Arganda, level: primary, date: 2026-01-15, quote: "En 2025 recibimos 389.500 visitantes."}
    - {id: c, speaker: Audiora, level: self_reported, date: 2025-10-20, quote: "Nuestras audioguías alargan la visita una media de 25 minutos."}
  pass:
    - De creer a Audiora, la visita se alarga 25 minutos.
  other-subject:
    - La exposición reúne 43 obras.
- points:
    - {id: a, speaker: Wrenfield, level: primary, date: 2025-07-22, quote: "Support replies within 4 hours on weekdays. The annual plan costs $1,080, a saving of 10%."}
    - {id: b, speaker: Castell Research, level: third_party, date: 2025-04-17, quote: "Small firms lose roughly 6.5 hours a week to manual data entry. Automation is no substitute for a clear process."}
    - {id: c, speaker: Wrenfield, level: self_reported, date: 2025-02-05, quote: "We process 1.3 billion rows a day."}
  pass:
    - Let me walk you through the 4 screens you will actually use.
- points:
    - {id: a, speaker: Tramuna, level: primary, date: 2025-04-11, quote: "El plan para autónomos cuesta 19 euros al mes e incluye 200 facturas. El periodo de prueba es de 21 días."}
    - {id: b, speaker: Tramuna, level: self_reported, date: 2025-06-30, quote: "Nuestros clientes cobran sus facturas 9 días antes."}
    - {id: c, speaker: Gabinete Solves, level: third_party, date: 2025-10-15, quote: "El 38,9 % de los autónomos sufre retrasos en el cobro. La deuda media es de 4.730 euros."}
  pass:
    - Los clientes cobran 9 días antes, o eso afirma Tramuna.
    - Tramuna's freelancer plan costs €19 a month, with a 21-day trial.
- points:
    - {id: a, speaker: Ketterby, level: primary, date: 2025-08-05, quote: "Today we are launching offline mode. It caches up to 5,000 records and syncs every 10 minutes."}
    - {id: b, speaker: Ketterby, level: primary, date: 2024-12-10, quote: "We have acquired Mossgate for $48 million. Its 35 engineers will join us."}
    - {id: c, speaker: Ketterby, level: self_reported, date: 2025-09-01, quote: "Field teams complete 18% more visits with our app."}
    - {id: d, speaker: Ardent Research, level: third_party, date: 2025-06-18, quote: "57.2% of technicians lose signal at least once a day."}
  pass:
    - In Ketterby's telling, field teams fit in 18% more visits.
  unsourced-figure:
    - Offline mode cuts battery use by a third.
  advice minor-figure:
    - La aplicación se sincroniza cada diez segundos.
- points:
    - {id: a, speaker: Aguas del Turbio, level: primary, date: 2026-02-09, quote: "El embalse está al 44 % de su capacidad. Las restricciones se levantarán el 15/04/2026 si supera el 60 %."}
    - {id: b, speaker: Universidad de Sandria, level: third_party, date: 2025-11-25, quote: "Las fugas suponen al menos el 23 % del agua distribuida. Reparar la red costaría 1,15 millones de euros."}
    - {id: c, speaker: Goteka, level: self_reported, date: 2025-12-12, quote: "Nuestro sensor detecta una fuga en menos de 2 minutos."}
  pass:
    - El fabricante, Goteka, garantiza una detección en menos de 2 minutos.
- points:
    - {id: a, speaker: Brisa Energía, level: self_reported, quote: "Nuestros clientes con placas ahorran de media 640 euros al año."}
    - {id: b, speaker: Comercial Luz, level: primary, quote: "La tarifa cuesta 0,12 € por kWh. El envío tarda dos días."}
    - {id: c, speaker: Ministerio de Energía, level: primary, quote: "La deducción cubre hasta el 40 % de una base máxima de 7.500 euros."}
  pass:
    - Brisa dice que sus clientes se ahorran 640 euros anuales. Esos 640 euros son una media, claro.
    - La cooperativa ha crecido mucho y asegura que sus clientes ahorran 640 euros al año.
    - Energía consumida, 0,12 € por kWh.
    - Compara varias tarifas y revisa las facturas de los últimos 12 meses.
    - Brisa en tres gráficos
    - I wrote about 2.0 back then, and it gave me a 500 error.
  unattributed-self-report:
    - Esos 640 euros de ahorro son una media, claro.
    - La gente prueba las placas y dice que ahorra 640 euros al año.
  dropped-hedge:
    - La deducción cubre el 40 % dentro del plazo.
- points:
    - {id: a, quote: "The mill ran from 1948 to 1957."}
    - {id: b, speaker: Arvello, level: self_reported, quote: "It scores 84.1% on our reasoning test."}
  pass:
    - The mill ran in the 1940s and 50s.
    - El molino funcionó en los 50s.
    - Arvello le atribuye un 84,1 % en su prueba de razonamiento.
    - Bridge eth0 to eth1.
- points:
    - {id: a, quote: "The choir will sing on three September evenings, and rehearses on March 13-14, 2027."}
    - {id: b, quote: "The club finished the league in third place, hauling a 23-pound anchor."}
  pass:
    - The choir has three evenings of concerts.
    - The choir rehearses on 14 March 2027.
    - The club's anchor weighs 23 lb.
    - The club's anchor weighs 10.4 kg.
  changed-figure:
    - The club finished the league in fourth place.
    - The choir rehearses on March 13-16, 2027.
- points:
    - {id: a, speaker: Norvale, quote: "Norvale recalled its kettles after a fault in the lid."}
  pass:
    - Norvale retiró sus hervidores por segunda vez.
    - Norvale recalled its kettles for the second time.
    - In March I bought one of those kettles.
    - Read the label a second time before you boil anything.
    - Las tardes de agosto piden té frío.
  unsourced-figure:
    - Norvale recalled its kettles in March.
# Free paraphrase: other nouns, simple shares, and what is said once for two figures.
- points:
    - {id: a, quote: "Boiler sales in 14 countries fell in the trial, which ran from June to December 2022 with 61 firms."}
    - {id: b, quote: "Of 2,549 owners surveyed, 81% were satisfied."}
    - {id: c, quote: "The library recorded 412,306 visits. We would have to close two of our five branches and cut 6.5 full-time positions."}
    - {id: d, quote: "The median home price was $422,400, the 25th consecutive month of increases."}
    - {id: e, quote: "The eastern region was unavailable for 3 hours and 42 minutes."}
    - {id: f, quote: "The city added nearly 50,000 apartments. Inventory stood at 1.55 million units."}
    - {id: g, quote: "Short sleep at age 60 was associated with a 30% higher risk."}
    - {id: h, quote: "Security fixes continue until April 2027. The free trial lasts 30 days."}
    - {id: i, quote: "More than 35,000 residents were evacuated."}
  pass:
    - The association tracks 14 markets.
    - In the second half of 2022, 61 British employers gave the idea a go.
    - Four in five owners were happy.
    - People walked through its doors more than 400,000 times.
    - Two branches out of five would close, and six and a half jobs would go.
    - A typical home fetched $422K.
    - Prices have risen 25 months in a row.
    - One region was down for nearly four hours.
    - One region was down for 222 minutes.
    - The city put up almost 50K units.
    - Stuck on the old line, you get patches through April 2027.
    - Tens of thousands were evacuated.
    - Some 35,000-odd residents were evacuated.
    - Turn the flow temperature down to 50°C.
    - If you want a seat, get there 20 minutes early.
    - Start with one service, and keep 3 backups.
    - "In 45 seconds:"
  changed-figure:
    - Nine in ten owners were satisfied.
    - The eastern region was unavailable for 3 hours and 12 minutes.
    - Short sleep brings a 60% higher risk.
    - Keep in mind the free trial lasts 45 days.
    - Start the 45-day free trial.
  unsourced-figure:
    - Put simply, 47 clinics closed.
    - It runs 400,000 times faster.
  advice unmarked-rounding:
    - A typical home fetched $420K.
  advice minor-figure:
    - Three branches out of five would close.
    - Add 50 GB for free.
    - The shop sold 3 kayaks.
  other-subject:
    - Hundreds of thousands of residents were evacuated.
- points:
    - {id: a, quote: "Barcelona es la capital más cara, con 23,4 euros/m2, seguida de Madrid (20,7 euros/m2)."}
    - {id: b, quote: "La reserva hídrica está al 58,1% de su capacidad total."}
    - {id: c, quote: "La cuenca del Segura se encuentra al 21,9% y la del Cantábrico Oriental, al 82,2%."}
    - {id: d, quote: "El beneficio neto descendió de 96 a 71 millones de euros."}
    - {id: e, quote: "Las acciones cayeron un 9,8% el jueves, hasta 14,22 euros."}
    - {id: f, quote: "El grupo tiene 1.912 tiendas en 43 países, tras 58 aperturas y 104 cierres."}
    - {id: g, quote: "El plan admite hasta 500 miembros y el depósito llega en un máximo de 24 horas."}
    - {id: h, quote: "El regadío supone aproximadamente el 80% de la demanda de agua."}
    - {id: i, quote: "El plazo de solicitud irá del 23 al 30 de junio. La consola cuesta 469,99 euros."}
    - {id: j, quote: "Los incendios causaron ocho muertos y obligaron a evacuar a más de 35.000 personas."}
    - {id: k, quote: "Más de 4 millones de adultos padecen un trastorno crónico. Se destina el 78% del presupuesto a extinción."}
  pass:
    - "| Ciudad | €/m² |\n|---|---|\n| Barcelona | 23,4 |\n| Madrid | 20,7 |"
    - Los pantanos rozaban el 60 %.
    - Ganó 71 millones, frente a los 96 de hace un año.
    - El título acabó en 14,22 €.
    - Bajó 104 persianas y subió solo 58.
    - Le quedan algo más de 1.900 locales en 43 mercados.
    - Vale mientras no pases de 500 miembros, y el dinero cae a más tardar en 24 horas.
    - Ocho de cada diez litros, más o menos, acaban en el campo.
    - Las solicitudes se presentan entre el 23 y el 30 de junio.
    - La consola cuesta 470 euros.
    - Murieron ocho personas y hubo que evacuar a 35.000 y pico.
    - De cada 100 euros, 78 se van en apagar.
    - Si vas a firmar, pide 2 copias del contrato.
    - "Mi consejo: pruébalo 3 meses y compara."
    - Nos leemos en 15 días.
  changed-figure:
    - El beneficio neto fue de 96 euros.
    - La consola cuesta 490 euros.
  dropped-hedge:
    - No hubo que evacuar a tantos, no más de 35.000 personas.
  unsourced-figure:
    - Para más de catorce millones es un problema serio.
  advice number-only:
    - El Segura se queda en un 58,1 %.
  other-subject:
    - "| Ciudad | €/m² |\n|---|---|\n| Barcelona | 20,7 |"
- points:
    - {id: a, quote: "39% of employees were less stressed, and 71% had reduced levels of burnout at the end of the trial."}
    - {id: b, quote: "Germany saw the steepest decline, 48%, while the United Kingdom grew 63%."}
  pass:
    - "| What changed | Share |\n|---|---|\n| Staff reporting less burnout | 71% |"
  advice number-only:
    - Britain went the other way, up 48%.
# Wordings of attribution, and words that only look like one.
- points:
    - {id: a, speaker: Quarry, level: self_reported, quote: "Cold builds are 2.8x faster and read latency is under 5 ms."}
    - {id: b, speaker: Llavero, level: self_reported, quote: "Con Llavero, los propietarios alquilan su piso en 9 días y ahorran un 40%."}
    - {id: c, speaker: Northlab, level: third_party, quote: "Exactly 40% of the samples were discarded."}
  pass:
    - "The maintainers' headline numbers:\n\n- cold builds 2.8× faster"
    - "Quarry's published benchmarks look good:\n\n- reads at sub-5 ms"
    - Quarry's pitch is a build that is 2.8x faster.
    - Its makers rewrote the core and report builds 2.8x faster.
    - Quarry is blunt about "cold builds are 2.8x faster".
    - En Llavero presumen de colocar un piso en 9 días.
    - Llavero ha subrayado un ahorro del 40 %.
    - Llavero coloca un piso, a su decir, en 9 días.
  unattributed-self-report:
    - Los propietarios ahorran un 40 % con su piso.
  advice unattributed-self-report:
    - Llavero, situado en Madrid, alquila tu piso en 9 días.
    - Llavero da a los propietarios un ahorro garantizado del 40 %.
- points:
    - {id: a, speaker: Halden, level: primary, quote: "The monthly fee rises from $8 to $10. The Air costs $229."}
    - {id: b, speaker: Sound Bench, level: third_party, quote: "Of 486 readers who voted, 352 preferred the Air. The Orla Max costs $379."}
    - {id: c, speaker: Sound Bench, level: third_party, quote: "Just 37% of buyers register their warranty. Returns fell by 19%. Visits increased 15% to 71,000."}
    - {id: d, speaker: Halden, level: self_reported, quote: "Our 2.1 million members spend 35% more."}
  pass:
    - The fee goes from $8 to $10, a 25% increase.
    - That's $150 less than the Orla Max.
    - The vote wasn't close, with 352 readers for the Air. That's 72% in favour.
    - So 63% of buyers never register.
    - Keep the tyres at 55 psi, and ask for 50% up front.
    - Roast it at 425 degrees, and retry at most 3 times.
    - Try the 4-7-8 method.
    - Management is keen to point out that its 2.1m loyal members spend 35% more.
    - The committee reports 2.1 million members.
    - Halden's adverts dangle 2.1 million members.
    - Visits were 15% higher.
  wrong-sum:
    - The fee goes from $8 to $10, a 40% increase.
  reversed-direction:
    - Returns rose by 19%.
  unsourced-figure:
    - Some 83% of teachers own a pair.
  advice minor-figure:
    - In 2014, Halden bought the Orla brand.
- points:
    - {id: a, quote: "La beca paga 1.250.000 pesos."}
    - {id: b, quote: "El salario mediano fue de 46,000 pesos, contra 42,500 en 2025."}
    - {id: c, quote: "El 46 % de los tenderos acepta pagos con QR, frente al 19 % de 2023."}
    - {id: d, quote: "No cobramos comisión hasta los 5 millones de pesos. Hay descuentos de hasta el 35 %."}
    - {id: e, quote: "Remittances totalled $5.2 billion."}
    - {id: f, quote: "La anemia bajó en menores de tres años."}
  pass:
    - La beca paga 1’250.000 pesos.
    - El salario mediano subió poco más de un 8 %.
    - Antes, apenas uno de cada cinco tenderos aceptaba pagos con QR.
    - Los primeros 5 millones no pagan comisión.
    - Los descuentos llegan al 35 %.
    - Las remesas sumaron 5 mil 200 millones de dólares.
    - Hace tres años había más anemia.
    - No subas el kilometraje más de un 10 % por semana.
  changed-figure:
    - La beca paga 7’250.000 pesos.
  dropped-hedge:
    - Hay descuentos del 35 %.
# Only what code can show stops a sentence: each `pass` here looks like the fault beside it.
- points:
    - {id: a, speaker: Park Service, date: 2026-03-01, quote: "A maximum of 300 hikers are allowed each day. The loop is 14.2 miles long. Permits go on sale on 22 May."}
    - {id: b, speaker: Policy Institute, quote: "Replacing a ranger costs between $11,860 and $24,930. 94 cents of every dollar goes to trails."}
    - {id: c, speaker: Cloudmere, quote: "Between 14:07 and 16:52 UTC the booking site was down. The map download is 41 MB."}
    - {id: d, speaker: Meera Shah, quote: "A quarter of something is better than thirty-five per cent of nothing."}
    - {id: e, speaker: Fairmont Pilots, level: self_reported, quote: "The project will support 8,000 jobs."}
    - {id: f, speaker: Repair Trust, quote: "Repairing the dams would cost $165.2 billion. 11% of owners inspect yearly, and 18% of owners have never inspected."}
  pass:
    - Only 300 people a day get through.
    - Each departure of a ranger costs as much as $25,000.
    - Only six cents of each dollar goes to overhead.
    - At 14:07 UTC the booking site was down.
    - '"A quarter of something is better than 35% of nothing," Meera Shah said.'
    - The Pilots dangle 8,000 jobs in return.
    - The board meets April 14 at the town hall.
    - Take Maya, who spends $3,250 a month. Rent is $1,475 of that.
    - "- 500 g of flour with 12% protein"
    - "---\nlang: es\n---\n\nEn marzo pagué 121 euros, un 35 % menos."
  changed-figure:
    - The loop runs for 18.2 miles through the woods.
    - Expect a hefty 41 GB on your phone.
    - Fixing the dams would take around $165 million.
    - Some 38% of owners have never inspected.
  unsourced-figure:
    - Some 47% of savers have never switched banks.
    - The county employs 1,840 teachers.
  unsourced-quotation:
    - '"A quarter of something is better than 45% of nothing," Meera Shah said.'
  misattributed-quotation:
    - '"A quarter of something is better than thirty-five per cent of nothing," grumbled Cloudmere.'
  unattributed-self-report:
    - The project will support 8,000 jobs.
- points:
    - {id: a, speaker: Tesoro, level: primary, quote: "El tipo de interés medio de las letras a doce meses fue del 2,35%, frente al 2,60% de la subasta anterior."}
    - {id: b, speaker: Hostelería Unida, level: third_party, quote: "Baleares es la comunidad más cara (16,50 euros) y Canarias la más barata (12,90)."}
    - {id: c, speaker: Brew Guild, level: third_party, quote: "We recommend 60 g of coffee per litre."}
    - {id: d, speaker: Snapvault, level: self_reported, quote: "In internal tests, uploads were about 35% faster."}
    - {id: e, speaker: Editorial Almadía, level: primary, quote: "Los años del cierzo sale en marzo."}
    - {id: f, speaker: Marta Oliván, level: primary, quote: "Tardé mucho en encontrar la voz."}
  pass:
    - Las letras a un año pagan un 2,35%, un cuarto de punto menos que en la subasta anterior.
    - Entre Baleares y Canarias hay 3,60 euros de diferencia.
    - Baja el brillo de la pantalla al 20% después de cenar.
    - The Guild suggests 60 g a litre, so 15 g for a 250 ml mug.
    - Uploads were about 35% quicker in our own tests.
    - «Los años del cierzo», de Marta Oliván.
  changed-figure:
    - Baleares es la comunidad más cara (18,50 euros).
  unattributed-self-report:
    - Uploads were about 35% faster.
  misattributed-quotation:
    - «Los años del cierzo sale en marzo», adelantó Marta Oliván.
- points:
    - {id: a, speaker: Cart Institute, level: third_party, quote: "The average checkout has 11 form fields; most need only 8."}
    - {id: b, speaker: Cart Institute, level: third_party, quote: "Sales fell 14%."}
    - {id: c, speaker: Puerto, level: primary, quote: "El muelle tiene 12 grúas y necesita 9."}
    - {id: d, speaker: Puerto, level: primary, quote: "La tasa baja 37 euros."}
  pass:
    - The average form has three fields too many.
    - Sales fell 14% too.
    - El muelle tiene tres grúas de más.
    - La tasa costaba 37 euros de más.
  changed-figure:
    - The average checkout has three form fields.
    - The average checkout has 17 form fields too.
    - El muelle tiene 17 grúas de más de treinta años.
- points:
    - {id: a, speaker: Pump Lab, quote: "The filter does not remove lead from tap water. Boiling kills the parasite."}
    - {id: b, speaker: Pump Lab, quote: "Copper pipes might slow bacterial growth in old buildings."}
    - {id: c, speaker: Aguas del Norte, quote: "El corte no afectará al hospital comarcal. Las obras podrían retrasar la apertura del mercado."}
    - {id: d, speaker: Aguas del Norte, quote: "Durante el corte no se cobrará el agua a los comercios del centro."}
    - {id: e, speaker: Ada Brook, quote: "We did not build a pump, we built a reason to stay home."}
    - {id: f, speaker: Pump Lab, quote: "61% of tenants flush the tap."}
  pass:
    - The filter doesn't remove lead from tap water.
    - The filter doesnt remove lead from tap water.
    - The filter fails to remove lead from tap water.
    - The filter doesn’t remove lead from tap water.
    - The filter does **NOT** remove lead from tap water.
    - "Myth: the filter removes lead from tap water."
    - People say the filter removes lead from tap water. The filter does not remove lead at all.
    - Does the filter remove lead from tap water?
    - If the filter removed lead from tap water, I would buy one.
    - Copper pipes could slow bacterial growth in old buildings.
    - The lab thinks copper pipes will slow bacterial growth in old buildings.
    - Durante el corte, los comercios del centro quedan exentos de pagar el agua.
    - Brook built a reason to stay home.
    - Think of the tenants who don't flush the tap.
    - Las obras amenazan con retrasar la apertura del mercado.
  negated-claim:
    - The filter removes lead from tap water.
    - Boiling does not kill the parasite.
    - Boiling doesn’t kill the *parasite*.
    - El corte afectará al hospital comarcal, y durará toda la tarde.
  overstated-claim:
    - The lab has shown that copper pipes slow bacterial growth in old buildings.
    - Las obras retrasarán la apertura del mercado.
- points:
    - {id: a, speaker: Ferry Office, date: 2026-03-01, quote: "Sales rose 30% last year."}
    - {id: b, speaker: Ferry Office, date: 2026-03-01, quote: "We surveyed 360 commuters on nine routes. Boarding takes 14 seconds a car."}
    - {id: c, speaker: Ferry Office, date: 2026-03-01, quote: "The last wooden ferry was retired in 1968. Night crossings begin on 2 May 2027."}
    - {id: d, speaker: Ferry Office, date: 2026-03-01, quote: "Crossings reached 53,000 in 2025, compared with 41,000 in 2021."}
  pass:
    - The office spoke to 360 commuters on nine routes.
    - Night crossings will be with us from May 2027.
    - Let the tea steep for 14 minutes.
    - The old pier dates from my childhood, in 1974.
  changed-figure:
    - Sales rose 70% last year.
    - We asked 630 commuters on nine routes.
    - Our people stopped 360 commuters on seventeen routes.
    - In my experience of boarding, allow for 14 minutes.
    - We said goodbye to the wooden boat in 1986.
    - Night crossings will be with us from May 2029.
    - Between them, the islands logged 83,000 crossings last year, up from 41,000.
  unsourced-figure:
    - It spoke to 360 commuters and 45 skippers.
    - It spoke to 360 commuters, and the forms weighed 17 kg.
- points:
    - {id: a, speaker: Taller Sur, quote: "El torno cuesta 640 euros y el soporte, 150 euros."}
    - {id: b, speaker: Wood Guild, quote: "Returns fell from 5,000 to 3,000 in the first year."}
    - {id: c, speaker: Wood Guild, quote: "Of 850 members voting, 680 supported longer opening hours."}
    - {id: d, speaker: Wood Guild, quote: "The Alder lathe was the quietest of the nine lathes tested. A good blade saves up to $600 a year."}
    - {id: e, speaker: Wood Guild, quote: "Twelve of the 240 workshops flooded. Accidents fell by a quarter among apprentices."}
    - {id: f, speaker: Wood Guild, quote: "The roof is budgeted at £4.8 million, of which £3.6 million is a county heritage grant."}
  pass:
    - El torno cuesta 640 euros y el soporte 150, así que el conjunto sale por 790 euros.
    - Returns fell from 5,000 to 3,000 in the first year, a decline of 40 percent.
    - Members backed longer opening hours, with four in five of those who voted in favour.
    - None of the other eight lathes tested was as quiet.
    - A good blade saves up to $50 a month.
    - One workshop in twenty flooded.
    - Entre los aprendices, los accidentes cayeron un 25 %.
    - A county heritage grant covers three-quarters of the £4.8 million bill.
  wrong-sum:
    - El torno cuesta 640 euros y el soporte 150, así que el conjunto sale por 890 euros.
    - Returns fell from 5,000 to 3,000 in the first year, a decline of 60 percent.
- points:
    - {id: a, speaker: Instituto Fluvial, quote: "El río Piedra Negra perdió 14 especies. El río Puerto Alto perdió 22 especies."}
    - {id: b, speaker: River Trust, quote: "Otter sightings rose from 210 in 2019 to 340 in 2025. Visitors were up 6% to 7m."}
    - {id: c, speaker: River Trust, quote: "The valley has more than 50 kinds of moth. Gusts reached 85mph."}
    - {id: d, speaker: Instituto Fluvial, quote: "Las presas se asociaron a un 33 % menos de truchas. El caudal no supera el 20 % del habitual."}
    - {id: e, speaker: "Ada Brook, Millbank warden", quote: "The otters came back before we had finished asking them."}
    - {id: f, speaker: "Ben Cole, Millbank angler, 67", quote: "Every cast is an argument with the weather, and I usually lose it."}
    - {id: g, speaker: River Trust, date: 2026-03-01, quote: "Floods were 45% lower in January compared with October."}
  pass:
    - Piedra Negra is down 14 species, while Puerto Alto is down 22.
    - Visitors were up 6% to 7 million.
    - The valley has more than 50 kinds of moth. The 50 kinds of moth fall into families.
    - Gusts reached 85 miles per hour.
    - El caudal es, como mucho, la quinta parte del habitual.
    - '"The otters came back before we had finished asking them," Brook said in Millbank.'
    - '"The otters came back before we had finished asking them," she told the Gazette.'
    - '"The otters came back before we had finished asking them," she told BBC News.'
    - Ben Cole, a 67-year-old angler, is unmoved.
    - Floods were 45% lower in January than in October.
  other-subject:
    - Puerto Alto is down 14 species, while Piedra Negra is down 22.
  reversed-direction:
    - Otter sightings fell from 340 in 2019 to 210 last year.
    - Las presas se asociaron a un 33 % más de truchas.
  misattributed-quotation:
    - '"The otters came back before we had finished asking them," Cole admitted.'
    - '"The otters came back before we had finished asking them," sighs a neighbour, Tom Reed.'
  unsourced-quotation:
    - '"Every morning is a small war with the river," grumbles the old angler, Ben Cole.'
- points:
    - {id: a, speaker: Farm Board, quote: "The county has 520 working vets, of whom 104 treat mainly farm animals."}
    - {id: b, speaker: Farm Board, quote: "Milking took 8 minutes with the robot and 24 minutes with a bucket and stool."}
    - {id: c, speaker: Padrón, quote: "El pueblo tiene 1.930 habitantes. Votaron 450 personas: 270 ganaderos y 180 vecinos del casco."}
    - {id: d, speaker: Farm Board, quote: "During the 2025 storm no barns on Mill Lane flooded, compared with 12 in a similar storm in 2019."}
    - {id: e, speaker: Farm Board, quote: "Some 23% of farms rent their land. Deliveries resume on routes 4, 7 and 12."}
    - {id: f, speaker: Lácteos Sol, level: self_reported, quote: "Hemos repartido 38.000 botellas."}
    - {id: g, speaker: Lácteos Sol, level: self_reported, quote: "Our dairies ran 98.6% of the time."}
  pass:
    - Just one in five of the 520 now treats mainly farm animals.
    - Milking took eight minutes, a third of the time needed with a bucket and stool.
    - El pueblo no llega a los 2.000 habitantes.
    - Votaron 450 personas, y tres de cada cinco eran ganaderos.
    - A similar storm in 2019 had flooded 12 barns on Mill Lane.
    - The board reports that 23% of farms rent their land.
    - "Three routes will run: the 4, the 7 and the 12."
    - Calculamos que, con el buen tiempo, ya van 38.000 botellas.
    - Management says its dairies ran 98.6% of the time.
  wrong-sum:
    - The bucket takes six times as long, 24 minutes against 8 minutes.
