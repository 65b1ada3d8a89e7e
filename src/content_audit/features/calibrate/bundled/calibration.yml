# Pieces written for this set, with faults planted in them. The labels are model-labelled.
# The people, places and statistics in the pieces are made up. docs/calibration.md describes the format.
version: 1
checklist: editorial
profile: articulo
channel: A community workshop that teaches neighbours to mend clothes, bicycles and things around the house.
pieces:
  en/drawer.md: {}
  en/zip.md:
    faults:
      gancho_confirma_el_titulo: It opens with local news.
    unsure: [sin_relleno]
  en/glue.md:
    faults:
      caso_concreto: It is all general principles.
    unsure: [promesa_cumplida]
  en/tap.md:
    faults:
      da_antes_de_pedir: It starts by asking for a subscription and a donation.
    unsure: [gancho_confirma_el_titulo, sin_relleno]
  en/puncture.md:
    faults:
      sin_ideas_repetidas: The fourth paragraph says one thing three more times.
    unsure: [sin_relleno]
  en/hinge.md:
    faults:
      sin_relleno: The third paragraph is platitudes.
  en/kettle.md:
    faults:
      promesa_cumplida: The title promises steps and the piece gives none.
    unsure: [sin_relleno]
  en/toaster.md:
    faults:
      cifras_con_fuente: The second paragraph has three made-up statistics and no source.
  en/boots.md:
    faults:
      sin_promesas_de_resultado: The ending guarantees a result for ever.
    unsure: [sin_relleno]
  en/jumper.md: {}
  en/bulletin.md:
    faults:
      titulo_curiosidad: The title is only a label.
      titulo_solucion: The title offers the reader nothing.
      packaging_con_promesa: Neither the title nor the first line promises anything.
      tiene_gancho_5s: The first line repeats the label.
      plantea_lo_que_esta_en_juego: Nothing is at stake.
      un_solo_pedido: It asks for five things.
      cierre_con_gancho: It ends on a bare goodbye.
      sin_relleno: The first line and the boast could go.
    unsure:
      - titulo_familiaridad
      - promesa_para_el_que_mira
      - gancho_confirma_el_titulo
      - autoridad_demostrada
      - audiencia_definida
      - lenguaje_de_la_audiencia
      - promesa_cumplida
      - da_antes_de_pedir
      - caso_concreto
  en/hotels.md:
    faults:
      encaja_en_el_canal: It has nothing to do with mending.
    unsure: [titulo_curiosidad]
  es/persiana.md: {}
  es/paraguas.md:
    faults:
      gancho_confirma_el_titulo: It opens with local news.
    unsure: [sin_relleno]
  es/herramientas.md:
    faults:
      caso_concreto: It is all general principles.
    unsure: [promesa_cumplida]
  es/cisterna.md:
    faults:
      da_antes_de_pedir: It starts by asking for a subscription and a donation.
    unsure: [gancho_confirma_el_titulo, sin_relleno]
  es/sarten.md:
    faults:
      sin_ideas_repetidas: The fourth paragraph says one thing three more times.
    unsure: [sin_relleno]
  es/boton.md:
    faults:
      sin_relleno: The third paragraph is platitudes.
  es/radiador.md:
    faults:
      promesa_cumplida: The title promises steps and the piece gives none.
    unsure: [sin_relleno]
  es/nevera.md:
    faults:
      cifras_con_fuente: The second paragraph has three made-up statistics and no source.
  es/moho.md:
    faults:
      sin_promesas_de_resultado: The ending guarantees a result for ever.
    unsure: [sin_relleno]
  es/vaqueros.md: {}
  es/circular.md:
    faults:
      titulo_curiosidad: The title is only a label.
      titulo_solucion: The title offers the reader nothing.
      packaging_con_promesa: Neither the title nor the first line promises anything.
      tiene_gancho_5s: The first line repeats the label.
      plantea_lo_que_esta_en_juego: Nothing is at stake.
      un_solo_pedido: It asks for five things.
      cierre_con_gancho: It ends on a bare goodbye.
      sin_relleno: The first line and the boast could go.
    unsure:
      - titulo_familiaridad
      - promesa_para_el_que_mira
      - gancho_confirma_el_titulo
      - autoridad_demostrada
      - audiencia_definida
      - lenguaje_de_la_audiencia
      - promesa_cumplida
      - da_antes_de_pedir
      - caso_concreto
  es/ajedrez.md:
    faults:
      encaja_en_el_canal: It has nothing to do with mending.
    unsure: [titulo_curiosidad]

  # Full-length posts that must pass, though they have a list of highlights, deliberate emphasis or a banner.
  # Each has versions that differ from it by one subtle fault.
  en/long/sewing-machine.md:
    unsure: [sin_ideas_repetidas, sin_relleno]
  en/long/sewing-machine-2.md:
    like: sewing-machine.md
    edits:
      "Put everything back, and sew": "Do this once and the machine will not miss a stitch again. Put everything back, and sew"
    faults:
      sin_promesas_de_resultado: One calm sentence in the middle promises that it will never skip again.
    unsure: [sin_ideas_repetidas, sin_relleno, otros_errores]
  en/long/sewing-machine-3.md:
    like: sewing-machine.md
    edits:
      "When the presser foot is down,": "Bad threading is behind 62% of all the faults that repair shops see. When the presser foot is down,"
    faults:
      cifras_con_fuente: Among the author's own counts stands one statistic about the whole trade, with no source.
    unsure: [sin_ideas_repetidas, sin_relleno]
  en/long/sewing-machine-4.md:
    like: sewing-machine.md
    edits:
      "and the three things to check first": "and how to reset its timing yourself"
    faults:
      promesa_cumplida: The title promises how to set the timing, and the piece says to pay for that.
    unsure: [sin_ideas_repetidas, sin_relleno, gancho_confirma_el_titulo, otros_errores]
  en/long/sewing-machine-5.md:
    like: sewing-machine.md
    edits:
      "The other four machines": "The other seven machines"
    faults:
      otros_errores: Of 23 machines 19 were mended, and much later the rest are seven.
    unsure: [sin_ideas_repetidas, sin_relleno, cifras_con_fuente]
  en/long/bike-brakes.md:
    unsure: [sin_ideas_repetidas, sin_relleno, da_antes_de_pedir]
  en/long/bike-brakes-2.md:
    like: bike-brakes.md
    edits:
      "Close the brake again,": "The sound itself is a vibration, made as rubber catches and releases the metal in quick succession and spread by the wheel.\n\nClose the brake again,"
    faults:
      sin_ideas_repetidas: The last section explains the noise again, in other words.
    unsure: [sin_relleno, da_antes_de_pedir]
  en/long/bike-brakes-3.md:
    like: bike-brakes.md
    edits:
      "Fold a bus ticket once and slip it between the rim and the back end of the pad.": "Fold a bus ticket once and slip it between the rim and the front end of the pad."
    faults:
      otros_errores: A ticket under the front of the pad gives the opposite of the angle that was just described.
    unsure: [sin_ideas_repetidas, sin_relleno, da_antes_de_pedir, promesa_cumplida]
  es/long/lavadora.md:
    unsure: [sin_ideas_repetidas, sin_relleno]
  es/long/lavadora-2.md:
    like: lavadora.md
    edits:
      "Después haz un aclarado": "Con hacerlo una vez, la lavadora ya no se te vuelve a atascar. Después haz un aclarado"
    faults:
      sin_promesas_de_resultado: One calm sentence in the middle promises that it will never clog again.
    unsure: [sin_ideas_repetidas, sin_relleno, otros_errores]
  es/long/lavadora-3.md:
    like: lavadora.md
    edits:
      "Separa la máquina de la pared": "La manguera está detrás del 62 % de los avisos que reciben los servicios técnicos. Separa la máquina de la pared"
    faults:
      cifras_con_fuente: Among the author's own counts stands one statistic about the whole trade, with no source.
    unsure: [sin_ideas_repetidas, sin_relleno]
  es/long/lavadora-4.md:
    like: lavadora.md
    edits:
      "y las tres cosas que mirar antes de llamar a nadie": "y cómo cambiarle la bomba en casa"
    faults:
      promesa_cumplida: The title promises how to change the pump, and the piece says to pay for that.
    unsure: [sin_ideas_repetidas, sin_relleno, gancho_confirma_el_titulo, otros_errores]
  es/long/lavadora-5.md:
    like: lavadora.md
    edits:
      "Las otras cuatro lavadoras": "Las otras siete lavadoras"
    faults:
      otros_errores: Of 23 machines 19 were mended, and much later the rest are seven.
    unsure: [sin_ideas_repetidas, sin_relleno, cifras_con_fuente]
  es/long/puerta.md:
    unsure: [sin_ideas_repetidas, sin_relleno, da_antes_de_pedir]
  es/long/puerta-2.md:
    like: puerta.md
    edits:
      "Quita el calzo y cierra": "Con el tiempo, la carga de la hoja va aflojando el herraje superior, y por eso el pico opuesto termina dando en el cerco.\n\nQuita el calzo y cierra"
    faults:
      sin_ideas_repetidas: The last section explains the sagging again, in other words.
    unsure: [sin_relleno, da_antes_de_pedir]
  es/long/puerta-3.md:
    like: puerta.md
    edits:
      "Al día siguiente haz": "Pasados cinco minutos, sin esperar a que seque, haz"
    faults:
      otros_errores: It says to let the glue dry overnight, and then not to wait for it.
    unsure: [sin_ideas_repetidas, sin_relleno, da_antes_de_pedir, promesa_cumplida]

  # For the facts judge. No figure is wrong, so code alone finds none of these.
  en/facts/library.md:
    supported:
      - lent 4,200 tools in its first year
      - Drills were the most borrowed item
      - bulky waste fell in the same year
      - recommends keeping the library open on Saturdays
      - Volunteers repaired the damaged ones on site
      - the lending software cuts the time at the desk
    unsupported:
      Most members said: The source says some of those who answered.
      The library caused that fall: The source declines to name a cause.
      Every tool came back on time: The source says nearly all.
      the easiest system: The maker says easy, and compares it with nothing.
      has agreed to pay: The council will only consider it.
  es/facts/biblioteca.md:
    supported:
      - prestó 4.200 herramientas en su primer año
      - Los taladros fueron lo más pedido
      - los residuos voluminosos bajaron ese mismo año
      - recomienda seguir abriendo los sábados
      - Los voluntarios repararon allí mismo las dañadas
      - el programa de préstamos acorta la espera en el mostrador
    unsupported:
      La mayoría de los socios dijo: The source says some of those who answered.
      La biblioteca provocó esa bajada: The source declines to name a cause.
      Todas las herramientas volvieron a tiempo: The source says nearly all.
      el sistema más fácil: The maker says easy, and compares it with nothing.
      ha aprobado pagar: The council will only consider it.
