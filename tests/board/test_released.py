"""A board that release 0.1.0 opened and synced, with an organiser's entry, two replies sent and a bookmark."""

import json
from pathlib import Path

from board.boards import statuses

from docpair.board.state import read_state

SNAPSHOT = Path(__file__).with_name("written-by-0.1.0.json")


def test_it_opens_unchanged_and_nobody_is_answered_again(project):
    body = json.loads(SNAPSHOT.read_text(encoding="utf-8"))["issue_body"]

    result = project.run("board", "sync", "--snapshot", SNAPSHOT, "--format", "json")

    assert result.json == {"body": body, "replies": []}
    assert [pull.number for pull in read_state(body).bookmark.pulls] == [1, 2, 3, 4]


def test_it_still_tells_its_own_entries_from_an_organiser_s(project):
    snapshot = json.loads(SNAPSHOT.read_text(encoding="utf-8"))
    snapshot["pulls"][2]["state"] = "closed"
    project.write("s.json", json.dumps(snapshot))

    body = project.run("board", "sync", "--snapshot", "s.json").out

    assert statuses(body, column=6) == {1: {"ann": "done"}, 3: {"ann": "claimed", "bob": "partial"}, 6: {"dee": "done"}}
