import time

import pytest

from content_audit.ci.github.api import Api, ApiError
from content_audit.ci.github.resources import IssueComment, Permission
from support.github_api import REPOSITORY, GitHubApi


@pytest.fixture
def server(tmp_path):
    with GitHubApi(tmp_path) as server:
        server.client = Api(server.url, REPOSITORY, server.token({"pull-requests": "write"}))
        yield server


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(time, "sleep", (waited := []).append)
    monkeypatch.setattr(time, "time", lambda: 1000)
    return waited


def test_every_page_is_read_through_throttling(server):
    made = [server.add_comment(1, None, str(n))["id"] for n in range(31)]
    assert [comment.id for comment in server.client.each(IssueComment, "issues/1/comments")] == made
    assert len(server.requests) > 16


@pytest.mark.parametrize(
    ("status", "message", "headers", "expected"),
    [
        (429, "", {"retry-after": "7"}, [7, 7]),
        (403, "", {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1020"}, [21, 21]),
        (403, "You have exceeded a secondary rate limit", {}, [60, 120]),
        (502, "", {}, [1, 2]),
    ],
)
def test_it_waits_as_github_asks(server, waits, status, message, headers, expected):
    server.refuse("permission", status, 2, message, headers)
    assert server.client.get(Permission, "collaborators/owner/permission").permission == "admin"
    assert waits == expected


@pytest.mark.parametrize(
    ("status", "headers", "requests"),
    [(403, {}, 1), (502, {}, 1), (429, {"retry-after": "1"}, 4), (429, {"retry-after": "3600"}, 1)],
)
def test_it_gives_up_and_never_repeats_a_post_that_may_have_worked(server, waits, status, headers, requests):
    server.refuse("comments", status, headers=headers)
    with pytest.raises(ApiError, match=f"POST .*comments: {status} scripted refusal"):
        server.client.send("POST", "issues/1/comments", {"body": "Hello"})
    assert len(server.requests) == requests


def test_an_answer_of_another_shape_is_an_error_not_an_empty_list(server):
    server.settings["/issues/1/comments"] = {"message": "Moved"}
    with pytest.raises(ApiError, match="unexpected shape"):
        list(server.client.each(IssueComment, "issues/1/comments"))
