"""What `check` says early about a piece that is to be posted."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

UNSENDABLE_POST = Rule(
    "unsendable-post",
    "text",
    "block",
    Text("A scheduled post could not go out"),
    Text(
        "An entry of `audit.schedule` has a time that cannot be read, a mistyped platform, or a text that is over that "
        "platform's limit. It would get no ticket."
    ),
    Text("This cannot go out as scheduled: {cause}"),
    Text("Shorten it, or give that platform a text of its own in `audit.posts`."),
)

TICKET_NEEDS = Rule(
    "ticket-needs",
    "facts",
    "advice",
    Text("The post's ticket will need more than an ok"),
    Text(
        "A ticket needs a confirmed dossier point for each third party's name and figure, and a model's audit if the "
        "piece names a sum. This says so early, for a piece that is scheduled or names a platform that has a sender."
    ),
    Text("Its ticket will be refused: {cause}."),
    Text("Add what it lacks before you ask for the ok."),
)
