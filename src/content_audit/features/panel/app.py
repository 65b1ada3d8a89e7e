"""The panel's addresses. A GET changes nothing, and nothing here sends a post."""

import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, timedelta
from importlib.resources import files
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Form, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.exceptions import HTTPException as AnyHTTPException

from content_audit.core.catalogue import LANGUAGES
from content_audit.core.errors import AuditError
from content_audit.core.messages import known_language, speaking, tr
from content_audit.features.panel import actions, lists, pages
from content_audit.features.panel.access import HEADERS, Access
from content_audit.features.panel.dates import Dates
from content_audit.features.panel.piece_page import PiecePage, current_seal, whole_informe
from content_audit.features.panel.repository import ServedSite
from content_audit.posts.pictures import pictures_of
from content_audit.posts.schedule import zone_of
from content_audit.publishing.agenda import Agenda
from content_audit.publishing.agenda_formats import left_out
from content_audit.publishing.context import PublishRefusedError
from content_audit.repo.tree import file_digest

_STATIC = {"style.css": "text/css", "icon.svg": "image/svg+xml"}
_INFORME_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_YEARS = range(2000, 3000)


@dataclass
class Panel:
    repository: ServedSite
    access: Access
    person: actions.Person
    language: str
    sends_due: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)


class Visit:
    """One request."""

    def __init__(self, request: Request) -> None:
        self.panel: Panel = request.app.state.panel
        self._request = request
        asked = [*request.scope["path"].split("/"), "", ""][2]
        self.language = known_language(asked if asked in LANGUAGES else self.panel.language)

    @contextmanager
    def agenda(self) -> Iterator[Agenda]:
        with self.panel.lock, speaking(self.language):
            yield self.panel.repository.agenda()

    def link(self, page: str = "", **query: object) -> str:
        return pages.link(self.panel.access.secret, page, **query)

    def page(self, template: str, agenda: Agenda | None, status: int = 200, **values: Any) -> Response:
        frame = {"link": self.link, "site": self.panel.repository.root.name, "languages": self._other_languages()}
        shared = self._about(agenda) if agenda else {"person": None, "warnings": [], "dates": None}
        return HTMLResponse(pages.render(template, **frame, **shared, **values), status)

    def _about(self, agenda: Agenda) -> dict[str, Any]:
        panel, warnings = self.panel, []
        try:
            person = panel.person.login(agenda.context)
        except AuditError as error:
            person = None
            warnings.append(
                tr("This panel cannot give an ok: {cause}", cause=f"{error.cause.rstrip('?')}. {error.fix}")
            )
        if unreachable := panel.repository.unreachable:
            warnings.append(tr("This page may be out of date: {cause}", cause=unreachable.cause))
        dates = Dates(zone_of(agenda.context.config))
        return {"person": person, "warnings": warnings, "dates": dates, "sends_due": panel.sends_due}

    def _other_languages(self) -> dict[str, tuple[str, str]]:
        url, secret = self._request.url, self.panel.access.secret
        rest = "".join(url.path.split("/", 3)[3:]) + (f"?{url.query}" if url.query else "")
        names = pages.language_names().items()
        return {code: (name, f"/{secret}/{code}/{rest}") for code, name in names if code != self.language}


Here = Annotated[Visit, Depends()]
router = APIRouter(prefix="/{secret}/{language}")


@router.get("/")
def queue(visit: Here, whole: str = "") -> Response:
    with visit.agenda() as agenda:
        with visit.panel.repository.log() as log:
            listing = agenda.current(log)
        more = left_out(listing) if listing.left_out else ""
        return visit.page("queue.html", agenda, groups=lists.queue(listing.entries), whole=whole, left_out=more)


@router.get("/calendar")
def calendar(visit: Here, month: str = "") -> Response:
    with visit.agenda() as agenda:
        dates = Dates(zone_of(agenda.context.config))
        try:
            first = date.fromisoformat(f"{month}-01") if month else dates.today.replace(day=1)
        except ValueError:
            raise HTTPException(404) from None
        if first.year not in _YEARS:
            raise HTTPException(404)
        with visit.panel.repository.log() as log:
            days = lists.month(agenda, log, first, dates.zone)
        before, after = first - timedelta(days=1), first + timedelta(days=31)
        return visit.page("calendar.html", agenda, first=first, days=days, before=before, after=after)


@router.get("/pieces")
def pieces(visit: Here, q: str = "", start: int = 0) -> Response:
    with visit.agenda() as agenda:
        titles, start = agenda.plans.titles, max(start, 0)
        found = lists.matching(titles, q)
        shown = [(titles[path], agenda.context.release.standing(path)) for path in found[start : start + lists.PAGE]]
        return visit.page("pieces.html", agenda, query=q, start=start, total=len(found), shown=shown)


@router.get("/piece")
def piece(visit: Here, path: str, done: str = "", version: str = "") -> Response:
    with visit.agenda() as agenda:
        return _piece_page(visit, agenda, _known(path, agenda), done=(done, version))


@router.post("/piece")
def decide(
    visit: Here,
    path: str,
    action: Annotated[str, Form()],
    version: Annotated[str, Form()],
    chosen: Annotated[list[str], Form(default_factory=list)],
    reason: Annotated[str, Form()] = "",
) -> Response:
    with visit.agenda() as agenda:
        context, person, done = agenda.context, visit.panel.person, action
        try:
            shown = actions.piece_on_screen(context, _known(path, agenda), version)
            if action == "ok":
                actions.give_ok(agenda, shown, chosen, person)
            elif action == "withdraw":
                actions.withdraw_ok(context, shown, chosen, person)
            elif action == "review":
                with speaking(visit.language):
                    done = "sealed" if actions.clear_reviews(context, shown, chosen, reason, person) else done
            elif action == "incident":
                actions.report_incident(context, shown, reason, person)
            else:
                raise HTTPException(404)
        except (AuditError, PublishRefusedError) as error:
            refusal = (error.cause if isinstance(error, AuditError) else str(error), error.fix)
            return _piece_page(visit, agenda, path, 409, refusal=refusal, typed={action: reason})
        return RedirectResponse(visit.link("piece", path=path, done=done, version=version[:12]), 303)


@router.get("/informe")
def informe(visit: Here, path: str) -> Response:
    with visit.agenda() as agenda:
        shown = agenda.piece(_known(path, agenda))
        if not (seal := current_seal(agenda.context, shown)):
            raise HTTPException(404)
        page = whole_informe(agenda.context, shown, seal).encode(errors="replace")
        return HTMLResponse(page, headers={"Content-Security-Policy": _INFORME_POLICY})


@router.get("/picture")
def picture(visit: Here, path: str, file: str, sha256: str) -> Response:
    """Only the very bytes that the page's version has."""
    with visit.agenda() as agenda:
        shown = agenda.piece(_known(path, agenda))
        for one in pictures_of(shown):
            if one.path == file and file_digest(data := agenda.context.workspace.site.tree.read(file)) == sha256:
                return Response(data, media_type=one.media_type, headers={"Cache-Control": "private, max-age=3600"})
    raise HTTPException(404)


@router.get("/{name}")
def static(name: str) -> Response:
    if name not in _STATIC:
        raise HTTPException(404)
    data = files(__package__).joinpath("templates", name).read_bytes()
    return Response(data, media_type=_STATIC[name], headers={"Cache-Control": "private, max-age=600"})


def _known(path: str, agenda: Agenda) -> str:
    if path not in agenda.plans.ids:
        raise HTTPException(404)
    return path


def _piece_page(visit: Visit, agenda: Agenda, path: str, status: int = 200, **values: Any) -> Response:
    page = PiecePage(agenda, path)
    with visit.panel.repository.log() as log:
        page.read(log)
    return visit.page(
        "piece.html", agenda, status, page=page, **{"done": ("", ""), "refusal": None, "typed": {}} | values
    )


def create_app(panel: Panel) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.panel = panel
    app.middleware("http")(_guard)
    app.get("/{secret}")(_home)
    app.get("/{secret}/")(_home)
    app.include_router(router)
    for kind in (AuditError, AnyHTTPException, RequestValidationError):
        app.exception_handler(kind)(_problem)
    app.exception_handler(Exception)(_crash)
    return app


async def _guard(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    panel: Panel = request.app.state.panel
    with speaking(known_language(panel.language)):
        # It names nothing of the site, and links to nothing: every address holds the secret.
        refusal = panel.access.refusal(request)
        locked = refusal and HTMLResponse(pages.render("locked.html", refusal=refusal), 403)
    response = locked or await call_next(request)
    if locked:
        response.headers["Content-Security-Policy"] = _INFORME_POLICY
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _home(visit: Here) -> Response:
    with speaking(visit.language):
        return RedirectResponse(visit.link(), 303)


def _crash(request: Request, error: Exception) -> Response:
    """It is answered outside `_guard`, so it does that work itself. The server prints the traceback."""
    visit = Visit(request)
    if visit.panel.access.refusal(request):
        return Response(status_code=403)
    with speaking(visit.language):
        cause = tr("Something unexpected went wrong. The terminal that runs the panel has the details.")
        fix = tr("If you pressed a button, look at the piece's history before you press it again.")
        response = visit.page("problem.html", None, 500, heading=tr("This cannot be shown"), cause=cause, fix=fix)
    response.headers.update(HEADERS)
    return response


def _problem(request: Request, error: Exception) -> Response:
    visit = Visit(request)
    with speaking(visit.language):
        if isinstance(error, AuditError):
            return visit.page(
                "problem.html", None, 500, heading=tr("This cannot be shown"), cause=str(error), fix=error.fix
            )
        cause = tr("The piece may have been moved or deleted.")
        return visit.page("problem.html", None, 404, heading=tr("There is no such page"), cause=cause, fix="")
