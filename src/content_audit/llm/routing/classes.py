"""The class of each kind of task, and the rung on which it starts."""

import math
from typing import NamedTuple

from content_audit.core.config.models import RoutingConfig, TaskClass
from content_audit.core.messages import Text


class ClassSettings(NamedTuple):
    name: Text
    height: float
    """Where it starts: 0 is the bottom rung and 1 the top."""
    moves_down: bool = False

    def first_rung(self, rungs: int) -> int:
        """The nearest one, and the cheaper of two that are as near."""
        return math.ceil(self.height * (rungs - 1) - 0.5)


CLASSES: dict[TaskClass, ClassSettings] = {
    "A": ClassSettings(Text("mechanical"), 0, moves_down=True),
    "B": ClassSettings(Text("heavy"), 1 / 3, moves_down=True),
    "C1": ClassSettings(Text("closed"), 1 / 2),
    "C2": ClassSettings(Text("open"), 4 / 5),
    "D": ClassSettings(Text("judgement, voice or money"), 1),
}

BUNDLED: dict[str, TaskClass] = {
    "titulo": "A",
    "gancho": "A",
    "edicion": "B",
    "primer-minuto": "B",
    "facts": "C1",
    "autoridad": "C1",
    "cierre": "C1",
    "integridad": "C1",
    "todo": "C2",
    "points": "C2",
    "canal": "C2",
    "miniatura": "C2",
    "packaging": "C2",
    "identidad": "D",
    "oferta": "D",
    "rewrite": "D",
}


def kind_of(task: str) -> str:
    """An audit goes by its aspect."""
    return "todo" if task == "audit" else task.removeprefix("audit:")


def class_of(kind: str, routing: RoutingConfig) -> TaskClass:
    """What nobody has classed gets the best model."""
    return routing.classes.get(kind) or BUNDLED.get(kind, "D")
