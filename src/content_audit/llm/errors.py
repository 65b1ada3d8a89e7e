"""The ways in which asking a model ends with no answer. None of them is a verdict."""

from content_audit.core.errors import AuditError


class ModelError(AuditError):
    """Once it leaves the loop, `details` holds each iteration's failed checks."""


class ExhaustedError(ModelError):
    """The validator accepted none of the answers."""


class OutageError(ModelError):
    """The model cannot be reached, or will not serve this account."""


class TooLongError(ModelError):
    """The brief or the answer does not fit the model."""


class CutError(TooLongError):
    """The answer ran out of room."""


class RefusedError(ModelError):
    """The model or its server declined this request."""


class BudgetError(ModelError):
    """The run's token budget is spent."""


class ConfidentialError(ModelError):
    """The model may not see this piece."""
