"""The rules that the engine applies around the gates."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

UNREADABLE = Rule(
    "unreadable",
    "text",
    "block",
    Text("The piece, or a file that it names, cannot be read", "No se puede leer la pieza, o un archivo que nombra"),
    Text(
        "What was not read was not checked, so the piece gets no verdict: its verdict is `error`. "
        "The other pieces of the run are still judged.",
        "Lo que no se leyó no se comprobó, así que la pieza no recibe veredicto: el suyo es `error`. "
        "Las demás piezas se juzgan igualmente.",
    ),
    Text("{cause}", "{cause}"),
    Text("Mend the file and check again.", "Corrige el archivo y vuelve a comprobar."),
)

GATE_ERROR = Rule(
    "gate-error",
    "audit",
    "block",
    Text("A gate reached no verdict", "Un control no llegó a un veredicto"),
    Text(
        "A model was unreachable or never gave an acceptable answer, a video was cut short, or a setting was wrong. "
        "That says nothing of the piece, so its verdict is `error` and no informe is written.",
        "Un modelo no respondió o nunca dio una respuesta aceptable, un vídeo estaba cortado o un ajuste era erróneo. "
        "Eso no dice nada de la pieza, así que su veredicto es `error` y no se escribe informe.",
    ),
    Text("{cause}", "{cause}"),
    Text("Remove the cause and check again.", "Elimina la causa y vuelve a comprobar."),
)

REQUIRED_GATE = Rule(
    "required-gate",
    "audit",
    "review",
    Text("A required gate did not run in full", "Un control obligatorio no se ejecutó entero"),
    Text(
        "`require` names the gates that must have run in full. No approval clears this: a person cannot vouch for "
        "a check that did not happen. `--staged` ignores `require`.",
        "`require` nombra los controles que deben ejecutarse enteros. Ninguna aprobación lo levanta: nadie puede "
        "responder por una comprobación que no se hizo. `--staged` ignora `require`.",
    ),
    Text(
        "The `{gate}` gate is required and did not run in full: {reason}",
        "El control `{gate}` es obligatorio y no se ejecutó entero: {reason}",
    ),
    Text("Give it what it lacks, and check again.", "Dale lo que le falta y vuelve a comprobar."),
)

EXAM_CHANGED = Rule(
    "exam-changed",
    "audit",
    "review",
    Text("The piece changed how it is judged", "La pieza cambió cómo se la juzga"),
    Text(
        "A piece does not choose its own exam. Against a base, it is a review when a piece changes its profile, gains "
        "a waiver, drops its dossier, manifest, video, thumbnail, transcript, a platform or `confidential`, or names "
        "as context a file that would be a piece.",
        "Una pieza no elige su examen. Frente a una base, es una revisión que una pieza cambie de perfil, gane una "
        "dispensa, pierda su dossier, manifiesto, vídeo, miniatura o transcripción, una plataforma o `confidential`, o "
        "nombre como contexto lo que sería una pieza.",
    ),
    Text("{change}", "{change}"),
    Text("Undo the change, or have it approved.", "Deshaz el cambio, o pide que lo aprueben."),
)
