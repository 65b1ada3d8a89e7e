import subprocess
import time
from contextlib import contextmanager
from datetime import UTC, datetime

from support.browser import browser
from support.publishing import PATH, TEXT, Site
from support.repository import COMMAND

PHONE = {"width": 360, "height": 740}


@contextmanager
def serving(desk, *flags):
    command = [COMMAND, "serve", "--port", "0", "--by", "ana", *flags]
    with subprocess.Popen(command, cwd=desk.repo.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def test_an_editor_approves_sees_an_edit_withdraw_it_approves_again_and_it_goes_out_once(desk):
    edited, due = TEXT.replace("the lamp", "the green lamp"), {"telegram": datetime.now(UTC).isoformat()}
    with Site() as site, browser() as chromium:
        desk.send_with(site.command, f'confirm.telegram = "{site.url}"\n')
        desk.schedule(due, f"{TEXT}\n\n![a lamp](lamp.png)")
        page, requested = chromium.new_page(viewport=PHONE), []
        page.on("request", lambda request: requested.append(request.url))

        def state():
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
            return page.locator(".chip").first.inner_text()

        with serving(desk) as address:
            page.goto(address)
            assert state() == "Awaits an ok"
            page.get_by_role("link", name="The lamp").click()
            page.wait_for_load_state()
            assert page.get_by_alt_text("a lamp").evaluate("picture => picture.naturalWidth") == 64
            page.get_by_role("button", name="Give the ok").click()
            assert page.get_by_role("status").inner_text() == "Your ok is recorded." and state() == "Scheduled"

            desk.schedule(due, f"{edited}\n\n![a lamp](lamp.png)")
            page.reload()
            assert state() == "Awaits an ok" and page.get_by_text("It changed after its ok").is_visible()
            assert page.get_by_text(edited).is_visible() and not page.get_by_role("status").count()
            assert desk.due().code == 3 and site.posts == []

            # By keyboard alone, this time.
            for _ in range(12):
                if page.evaluate("document.activeElement.value") != "ok":
                    page.keyboard.press("Tab")
            with page.expect_navigation():
                page.keyboard.press("Enter")
            assert state() == "Scheduled" and site.posts == []
            assert all(url.startswith(address) for url in requested)

        with serving(desk, "--due") as address:
            page.goto(f"{address}en/piece?path={PATH}")
            deadline = time.monotonic() + 60
            while state() != "Sent and confirmed" and time.monotonic() < deadline:
                page.wait_for_timeout(250)
                page.reload()
            assert state() == "Sent and confirmed" and desk.due().code == 0
            page.get_by_role("link", name="Español").click()
            page.get_by_text("Vista en telegram, entera y una sola vez").first.wait_for()
    assert site.posts == [edited]
