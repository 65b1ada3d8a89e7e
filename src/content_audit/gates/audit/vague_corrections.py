"""Tells a concrete correction from a vague one."""

from content_audit.gates.audit.audit_text import words_of
from content_audit.site.checklist import Point

_EMPTY_WORDS = """
    n a na nd none null nil nothing empty blank ok okay yes no true false todo tbd xxx string lorem ipsum dolor sit amet
    si nada ninguna ninguno ningun vacia vacio cierto verdadero falso correcto
"""
_VAGUE_WORDS = """
    an the this that these it its is are be been to of in on for and or as so not any some all more much very a bit
    should must could would can need needs needed necessary required applicable available apply applies please try
    make do does see above below previous same again already well good better best overall general generally
    fix fixed correct correction corrections improve improved improvement improvements change changes revise review
    rewrite edit adjust work meet meets met comply satisfy consider text content piece post article point item
    checklist requirement criterion evidence analysis quality here there pending
    at time now moment further action appropriate appropriately accordingly somehow something anything
    el la los las lo un una unos unas este esta esto ese esa eso es son ser sea de del al en para por con y o que se
    sin mas muy poco algo hay hace hacer hazlo haz falta debe deberia puede podria necesita necesario necesaria
    requiere aplica aplicable procede ver vease arriba abajo anterior igual mismo nuevo ya bien mejor favor
    corregir corrige corregirlo corrigelo correccion correcciones mejorar mejora mejorarlo mejoralo mejoras cambiar
    cambia cambio cambios revisar revisa revisarlo reescribir reescribe editar ajustar ajusta arreglar arregla
    cumplir cumple cumpla texto contenido pieza articulo punto lista requisito criterio evidencia analisis calidad
    aqui pendiente ahora momento accion segun corresponda convenga adecuadamente
"""
_PLACEHOLDERS = frozenset(_EMPTY_WORDS.split())
_VAGUE = _PLACEHOLDERS.union(_VAGUE_WORDS.split())
_FEWEST_TELLING_WORDS = 2


def is_placeholder(evidence: str) -> bool:
    return _PLACEHOLDERS.issuperset(words_of(evidence))


def is_telling(text: str) -> bool:
    return len(set(words_of(text)) - _VAGUE) >= _FEWEST_TELLING_WORDS


def is_concrete(correction: str, point: Point, evidence: str) -> bool:
    """It names something to do to something, in words that it did not merely copy from the brief or the evidence."""
    words = words_of(correction)
    copied = (evidence, point.id, *point.question, *point.reason, *(point.example or ()))
    return is_telling(correction) and all(words != words_of(text) for text in copied)
