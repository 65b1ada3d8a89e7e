# Pieces written for this set, with faults planted in them. The labels are model-labelled.
# The statistics in the pieces are made up. docs/calibration.md describes the format.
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
