import os
import time

import pytest
from github.server import DROP, DROP_AFTER, TOKEN, Response, serve

from docpair.cache import Cache
from docpair.github.client import GitHub, GitHubError
from docpair.text.messages import UserError

TEMPLATE = "/repos/{owner}/{repo}/issues/{issue_number}/comments"
PATH = "/repos/o/r/issues/1/comments"


@pytest.fixture
def comments(local_github):
    stored = []
    local_github.route("GET", TEMPLATE)(lambda request: request.page(stored))

    @local_github.route("POST", TEMPLATE)
    def post(request):
        stored.append({"id": len(stored), "body": request.json["body"]})
        return stored[-1]

    return stored


@pytest.fixture
def waits():
    return []


@pytest.fixture
def client(comments, waits, tmp_path):
    with GitHub(Cache(tmp_path), waits.append) as client:
        yield client


def ids(client):
    return [item["id"] for item in client.pages(PATH)]


def test_pages_are_followed_and_then_read_conditionally(client, comments, local_github):
    comments += [{"id": number} for number in range(250)]

    assert ids(client) == ids(client) == list(range(250))
    assert [request.status for request in local_github.requests] == [200] * 3 + [304] * 3


def test_an_unchanged_full_page_does_not_hide_a_new_one(client, comments):
    comments += [{"id": number} for number in range(100)]
    ids(client)
    comments.append({"id": 100})

    assert ids(client) == list(range(101))


@pytest.mark.parametrize("fault", [DROP, Response(b"<html>", 502), Response(b"[", 200, {"content-length": 9})])
def test_a_read_is_retried_but_not_for_ever(client, local_github, waits, fault):
    local_github.fail(fault, times=3)
    assert ids(client) == []
    assert waits == [1, 2, 4]

    local_github.fail(fault, times=4)
    with pytest.raises(GitHubError, match="try again later"):
        ids(client)


@pytest.mark.parametrize("fault", [DROP, DROP_AFTER, Response({"message": "oops"}, 502)])
def test_a_write_with_an_unknown_outcome_is_not_sent_again(client, local_github, fault):
    local_github.fail(fault)

    with pytest.raises(GitHubError, match="may have been made"):
        client.write("POST", PATH, {"body": "hi"})
    assert len(local_github.writes) == 1


@pytest.mark.parametrize(
    ("refusal", "wait"),
    [
        (Response({}, 429, {"retry-after": 7}), 7),
        (Response({}, 403, {"retry-after": 9, "x-ratelimit-remaining": 0, "x-ratelimit-reset": 2**40}), 9),
        (Response({}, 403, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 5}), 1),
        (Response({"message": "You have exceeded a secondary rate limit"}, 403), 60),
        (Response({}, 429), 60),
    ],
)
def test_a_short_rate_limit_is_waited_out(client, comments, local_github, waits, refusal, wait):
    local_github.fail(refusal)

    client.write("POST", PATH, {"body": "hi"})

    assert (waits, len(comments)) == ([wait], 1)


def test_a_long_rate_limit_says_when_to_come_back(client, local_github, waits):
    local_github.fail(Response({}, 403, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": int(time.time()) + 1830}))

    with pytest.raises(GitHubError, match="Try again in 31 min"):
        ids(client)
    assert waits == []


@pytest.mark.parametrize(
    ("status", "body", "expected"),
    [
        (401, {"message": f"Bad credentials {TOKEN}"}, r"Bad credentials \*\*\*\. Check that GITHUB_TOKEN"),
        (403, {"message": "Resource not accessible"}, "permissions"),
        (404, b"", "Check the name"),
        (422, {"message": "Validation Failed", "errors": [{"message": "too long"}, "a\n::error::"]}, "too long: a ::"),
    ],
)
def test_a_refusal_names_its_cause(client, local_github, status, body, expected):
    local_github.fail(Response(body, status))

    with pytest.raises(GitHubError, match=expected) as caught:
        client.write("POST", PATH, {"body": "hi"})
    assert (caught.value.status, len(local_github.requests)) == (status, 1)


def test_writes_are_a_second_apart_and_follow_a_renamed_repository(client, comments, local_github, waits):
    client.write("POST", PATH, {"body": "一"})
    local_github.fail(Response({}, 301, {"location": PATH}))
    client.write("POST", "/repos/o/old/issues/1/comments", {"body": "二"})

    assert ([item["body"] for item in comments], waits) == (["一", "二"], [1])


@pytest.mark.parametrize("header", ["location", "link"])
def test_the_api_cannot_send_us_to_another_host(client, local_github, header):
    with serve() as other:
        link = Response([], 200, {"link": f'<{other.url}{PATH}>; rel="next"'})
        local_github.fail(link if header == "link" else Response({}, 302, {"location": other.url + PATH}))

        with pytest.raises(GitHubError, match="another host"):
            ids(client)
        assert other.requests == []


def test_a_download_from_another_host_goes_without_the_token(client, local_github):
    with serve() as other:
        local_github.route("GET", "/repos/{owner}/{repo}/tarball/{ref}")(
            lambda request: Response(status=302, headers={"location": f"{other.url}/archive?key=secret"})
        )
        other.fail(Response(b"archive"), times=2)

        assert client.download("/repos/o/r/tarball/main") == b"archive"
        with pytest.raises(GitHubError, match="GET /archive: the answer is over the limit of 3 bytes"):
            client.download("/repos/o/r/tarball/main", limit=3)
        assert local_github.requests[0].headers["authorization"] == f"Bearer {TOKEN}"
        assert TOKEN not in repr(other.requests)


def test_a_missing_or_broken_token_is_named_and_not_shown(local_github, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "sec\nret")
    with pytest.raises(UserError, match=r"^GITHUB_TOKEN has a blank or a non-ASCII character$"):
        GitHub()

    monkeypatch.delenv("GITHUB_TOKEN")
    with GitHub() as client, pytest.raises(UserError, match="Set GITHUB_TOKEN or GH_TOKEN"):
        client.write("POST", PATH, {"body": "hi"})
    assert local_github.requests == []


@pytest.mark.skipif(not os.environ.get("DOCPAIR_TEST_OPENAPI"), reason="set DOCPAIR_TEST_OPENAPI to the description")
def test_the_server_notices_what_github_would_not_accept_or_send(client, comments, local_github):
    comments.append({"id": "not a number"})
    for call in (
        lambda: client.get(PATH),
        lambda: client.get(PATH, {"sinse": "x"}),
        lambda: client.get(PATH, {"since": "yesterday"}),
        lambda: client.get("/repos/o/r/nothing"),
        lambda: client.write("POST", PATH, {"body": 1}),
        lambda: client.write("POST", PATH, {"body": "hi", "event": "COMMENT"}),
    ):
        with pytest.raises(GitHubError):
            call()
        assert "Mismatch" in local_github.violations.pop()
