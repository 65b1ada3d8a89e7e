"""From a reply that is no answer to the error that tells the user why, and what to do."""

from content_audit.core.messages import tr
from content_audit.llm.errors import ModelError, OutageError, RefusedError, TooLongError
from content_audit.llm.model_names import Model
from content_audit.llm.providers.base import Reply


def error_for(model: Model, reply: Reply) -> ModelError:
    name, said = model.name, reply.text
    match reply.ending:
        case "too_long":
            return TooLongError(
                tr(
                    f"the piece is too long for model `{name}`: {said}",
                    f"la pieza no cabe en el modelo `{name}`: {said}",
                ),
                fix=tr(
                    "Use a model or a server with a larger context, or split the piece.",
                    "Usa un modelo o un servidor con más contexto, o divide la pieza.",
                ),
            )
        case "cut":
            return TooLongError(
                tr(
                    f"model `{name}` ran out of room for its answer",
                    f"el modelo `{name}` se quedó sin espacio para responder",
                ),
                fix=tr(
                    "Raise its `max_output_tokens` or its server's context, or ask for fewer points at a time.",
                    "Sube su `max_output_tokens` o el contexto de su servidor, o pide menos puntos de una vez.",
                ),
            )
        case "refused" | "schema_refused":
            return RefusedError(
                tr(f"model `{name}` declined the request: {said}", f"el modelo `{name}` rechazó la petición: {said}"),
                fix=tr("Check its settings, or use another model.", "Revisa su configuración o usa otro modelo."),
            )
        case "unauthorised":
            return OutageError(
                tr(
                    f"model `{name}` got no valid key: {said}",
                    f"el modelo `{name}` no recibió una clave válida: {said}",
                ),
                fix=_how_to_sign_in(model),
            )
    return OutageError(
        tr(f"model `{name}` is not available: {said}", f"el modelo `{name}` no está disponible: {said}"),
        fix=tr(
            "Check its address, id and account, or try again later. `fallback` names a model to use meanwhile.",
            "Revisa su dirección, su id y la cuenta, o reinténtalo más tarde. `fallback` indica un modelo de reserva.",
        ),
    )


def _how_to_sign_in(model: Model) -> str:
    if variable := model.key_variable:
        return tr(f"Set a valid key in {variable}.", f"Pon una clave válida en {variable}.")
    if model.config.provider == "claude-code":
        return tr("Run `claude` and log in.", "Ejecuta `claude` e inicia sesión.")
    if cloud := model.config.cloud:
        return tr(f"Check your credentials for {cloud.title()}.", f"Revisa tus credenciales de {cloud.title()}.")
    return tr(
        "Set `key_variable` to the name of the variable that holds its key.",
        "Indica en `key_variable` el nombre de la variable que contiene su clave.",
    )
