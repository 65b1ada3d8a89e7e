"""From a reply that is no answer to the error that tells the user why, and what to do."""

from content_audit.core.messages import tr
from content_audit.llm.errors import CutError, ModelError, OutageError, RefusedError, TooLongError
from content_audit.llm.model_names import Model
from content_audit.llm.providers.base import Reply


def error_for(model: Model, reply: Reply) -> ModelError:
    name, said = model.name, reply.text
    match reply.ending:
        case "too_long":
            return TooLongError(
                tr("the piece is too long for model `{name}`: {said}", name=name, said=said),
                fix=tr("Use a model or a server with a larger context, or split the piece."),
            )
        case "cut":
            return CutError(
                tr("model `{name}` ran out of room for its answer", name=name),
                fix=tr("Raise its `max_output_tokens` or its server's context, or ask for fewer points at a time."),
            )
        case "refused" | "schema_refused":
            return RefusedError(
                tr("model `{name}` declined the request: {said}", name=name, said=said),
                fix=tr("Check its settings, or use another model."),
            )
        case "unauthorised":
            return OutageError(
                tr("model `{name}` got no valid key: {said}", name=name, said=said), fix=_how_to_sign_in(model)
            )
    fix = tr("Check its address, id and account, or try again later. `fallback` names a model to use meanwhile.")
    if "anthropic-workspace-id" in said:
        fix = tr("Give the model `workspace`, with the id from the Claude Console, or use a key of one workspace.")
    return OutageError(tr("model `{name}` is not available: {said}", name=name, said=said), fix=fix)


def _how_to_sign_in(model: Model) -> str:
    if variable := model.key_variable:
        return tr("Set a valid key in {variable}.", variable=variable)
    if model.config.provider == "claude-code":
        return tr("Run `claude` and log in.")
    if cloud := model.config.cloud:
        return tr("Check your credentials for {cloud}.", cloud=cloud.title())
    return tr("Set `key_variable` to the name of the variable that holds its key.")
