"""Sends with the user's own command."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.publishing.delivery import LONGEST_SENDING_S, Delivery
from content_audit.release.tickets import Ticket
from content_audit.seal.keys import KEY_VARIABLE

PANEL_SECRET_VARIABLE = "CONTENT_AUDIT_PANEL_SECRET"

_INSIDE_AN_ARGUMENT = re.compile(r"(?<!\$)\{(?:text|file|to|pictures)\}")
_BATCH_FILES = (".bat", ".cmd")
_SPECIAL_TO_CMD = re.compile(r'[%!^&|<>"\r\n]')


class Command:
    def __init__(self, words: Sequence[str], folder: Path | None = None) -> None:
        """With a `folder` it is a configured command, which runs there with nobody watching."""
        self.name, self.command_line = words[0], shlex.join(words)
        self._words, self._folder = words, folder
        has_path = folder and Path(words[0]).name != words[0]
        if not (program := shutil.which(folder / words[0] if folder and has_path else words[0])):
            raise AuditError(
                tr("there is no program called `{command}`", command=words[0]), fix=tr("No ticket was spent.")
            )
        self._program = str(program)
        _refuse_embedded_placeholders(words)

    def check(self, delivery: Delivery, ticket: Ticket) -> None:
        """Windows runs a batch file through its shell, which no quoting keeps from reading the arguments."""
        if not self._program.lower().rstrip(". ").endswith(_BATCH_FILES):
            return
        for placeholder, values in _values(delivery).items():
            if placeholder in self._words and (found := _SPECIAL_TO_CMD.search("".join(values))):
                raise AuditError(
                    tr(
                        "`{placeholder}` holds {character}, which Windows would not pass to `{command}` as text",
                        placeholder=placeholder,
                        character=repr(found[0]),
                        command=self.name,
                    ),
                    fix=tr(
                        "Pass `{file}`, or call the real program in place of the batch file. No ticket was spent.",
                        file="{file}",
                    ),
                )

    def send(self, delivery: Delivery, ticket: Ticket) -> str | None:
        # Whole arguments only: inside a longer one, such as `sh -c`'s, the text could become a command.
        values, order, unwatched = _values(delivery), ticket.order, self._folder is not None
        words = [self._program, *(value for word in self._words[1:] for value in values.get(word, [word]))]
        private = (KEY_VARIABLE, PANEL_SECRET_VARIABLE)
        environment = {name: value for name, value in os.environ.items() if name not in private} | {
            "CONTENT_AUDIT_TEXT_FILE": str(delivery.text_file),
            "CONTENT_AUDIT_MARKUP": delivery.post.markup,
            "CONTENT_AUDIT_TITLE": delivery.title,
            "CONTENT_AUDIT_TO": delivery.post.destination,
            "CONTENT_AUDIT_CC": ",".join(order.copies),
            "CONTENT_AUDIT_ATTACHMENTS": "\n".join(str(delivery.root / name) for name in order.attachments),
            "CONTENT_AUDIT_PICTURES": "\n".join(values["{pictures}"]),
            "CONTENT_AUDIT_ALT_TEXTS": "\n".join(picture.alt for picture in delivery.pictures.values()),
            "CONTENT_AUDIT_TICKET": ticket.id,
        }
        try:
            code = subprocess.run(
                words,
                env=environment,
                cwd=self._folder,
                stdin=subprocess.DEVNULL if unwatched else None,
                stdout=sys.__stderr__ if unwatched else None,
                timeout=LONGEST_SENDING_S if unwatched else None,
            ).returncode
        except subprocess.TimeoutExpired:
            return tr("it did not end within {minutes} minutes", minutes=LONGEST_SENDING_S // 60)
        except (OSError, ValueError) as error:
            return getattr(error, "strerror", None) or str(error)
        return tr("exit code {code}", code=code) if code else None


def _values(delivery: Delivery) -> dict[str, list[str]]:
    return {
        "{text}": [delivery.text],
        "{file}": [str(delivery.text_file)],
        "{to}": [delivery.post.destination],
        "{pictures}": list(map(str, delivery.pictures)),
    }


def _refuse_embedded_placeholders(command: Sequence[str]) -> None:
    """`text={text}` is not filled in, so it would post those very characters."""
    for word in command:
        if (found := _INSIDE_AN_ARGUMENT.search(word)) and found[0] != word:
            raise AuditError(
                tr("`{found}` must be a whole argument", found=found[0]),
                fix=tr(
                    "Inside a longer one, use `sh -c` with $CONTENT_AUDIT_TEXT_FILE or $CONTENT_AUDIT_TO. No ticket "
                    "was spent."
                ),
            )
