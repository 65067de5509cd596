import re

import pytest
from board.boards import REGIONS, at, comment, entries, entry, make_body, points, pull, row_cells, run, statuses

from docpair.text.messages import UserError

EMPTY = make_body()


def test_all_six_statuses_and_their_dashboard():
    pulls = [
        pull(2, "b", 2, repo="o/community"),
        pull(3, "c", "3 -part", "merged", repo="o/community"),
        pull(4, "d", 4),
        pull(5, "e", "5 -part", "merged"),
        pull(6, "f", "6 -part", "merged"),
        pull(7, "f", 6, "merged", repo="o/core"),
        pull(8, "early", 1, "merged", created_at="2024-01-01T00:00:00Z"),
        pull(9, "elsewhere", 1, "merged", repo="o/other"),
    ]

    body = run(EMPTY, [comment(1, "a", "【报名】: 1")], pulls, tracks={"One": "1-3", "Two": ["4-34", 40]}).body

    assert [people for task in statuses(body).values() for people in task.values()] == [
        *("claimed", "designing", "designed", "submitted", "partial", "done")
    ]
    assert entries(body)[6] == [("f", "done", ["o/core#7", "o/docs#6"])]
    assert "|  One  |  3  | 0 / 3 | 0.0% |  0  | 0.0% |\n|  Two  |  32  | 3 / 3 | 9.38% |  1  | 3.12% |\n#####" in body
    assert "## 统计信息\n> 排名不分先后 @f (1) \n" in body


@pytest.fixture(params=["ours", "taken over"])
def done_board(request):
    """Ann has claimed task 1 and finished it, and Bob has a pull request open on task 2."""
    if request.param == "taken over":
        return make_body({1: entry("ann", "done", 5), 2: entry("bob", "submitted", 6)})
    return run(EMPTY, CLAIM, [MERGED, pull(6, "bob", 2)]).body


CLAIM = [comment(1, "ann", "【报名】: 1")]
MERGED = pull(5, "ann", 1, "merged")
REVERT = pull(7, "mentor", 1, "merged", title=f'Revert "{MERGED.title}"')


@pytest.mark.parametrize(
    ("pulls", "expected"),
    [
        ([pull(5, "ann", 3, "merged")], {1: {"ann": "claimed"}, 3: {"ann": "done"}}),
        ([pull(5, "ann", "1 -part", "merged")], {1: {"ann": "partial"}}),
        ([MERGED._replace(title="[Other Campaign No.1] work")], {1: {"ann": "claimed"}}),
        ([MERGED, REVERT], {1: {"ann": "claimed"}}),
        ([MERGED, REVERT._replace(title='Revert "[Fix Docs No.1] old words"')], {1: {"ann": "claimed"}}),
        ([MERGED, REVERT._replace(title='Revert "[Fix Docs No.4] typo (#5)"')], {1: {"ann": "claimed"}}),
        ([MERGED, REVERT._replace(title="Undo it", reverts=5)], {1: {"ann": "claimed"}}),
        ([MERGED, REVERT._replace(state="open")], {1: {"ann": "done"}}),
        ([MERGED, REVERT._replace(repo="o/core")], {1: {"ann": "done"}}),
        ([MERGED, REVERT, pull(8, "x", 1, "merged", title=f'Revert "{REVERT.title}"')], {1: {"ann": "done"}}),
        ([MERGED, REVERT, pull(8, "ann", 1, "merged")], {1: {"ann": "done"}}),
    ],
)
def test_what_a_pull_request_gave_is_taken_back(done_board, pulls, expected):
    body = run(done_board, CLAIM, [*pulls, pull(6, "bob", 2, "closed")]).body

    assert statuses(body) == expected
    assert points(body) == ({"ann": 1} if "done" in str(expected) else {})


def test_what_can_no_longer_be_seen_stays(done_board):
    once = run(done_board).body

    assert entries(run(once).body) == entries(once) == entries(done_board)


def test_a_deleted_claim_stays_and_an_edited_one_moves():
    body = run(EMPTY, CLAIM).body

    assert statuses(run(body).body) == {1: {"ann": "claimed"}}
    assert statuses(run(body, [comment(1, "ann", "【报名】: 2")]).body) == {2: {"ann": "claimed"}}


def test_a_withdrawal_leaves_the_pull_request():
    comments = [
        comment(1, "ann", "【报名】: 1-3"),
        comment(2, "Ann", "【取消报名】: 1、2"),
        comment(3, "x", "【取消报名】: 3"),
    ]

    assert statuses(run(EMPTY, comments, [MERGED]).body) == {1: {"ann": "done"}, 3: {"ann": "claimed"}}


def test_organisers_entries_stay_as_written():
    cells = {
        1: entry("anna", "done", 99),
        2: "@bob 完成任务（线下）",
        3: "暂缓，见 a\\|b",
        4: entry("ann", "done", 6),
        5: entry("coauthor", "submitted", 7),
        6: entry("cy", "done", 8),
    }
    pulls = [pull(6, "ann", 4), pull(7, "x", 5, "closed"), pull(8, "cy", 6, "merged", title="Fix a typo")]

    body = run(make_body(cells), [comment(1, "ann", "【报名】: 1-3")], pulls).body

    new = entry("ann", "claimed")
    expected = {**cells, 1: cells[1] + new, 2: f"{cells[2]} <br>{new}", 3: f"{cells[3]} <br>{new}"}
    assert {task: row[3] for task, row in row_cells(body).items()} == expected
    assert points(body) == {"anna": 1, "bob": 1, "ann": 1, "cy": 1}


def test_a_name_with_no_badge_and_no_break_does_not_take_the_next_entry():
    body = run(make_body({1: "@bob " + entry("ann", "done", 5)}), [comment(1, "bob", "【报名】: 1")], [MERGED]).body

    assert entries(body) == {1: [("bob", "claimed", []), ("ann", "done", ["o/docs#5"])]}


def test_a_raised_badge_is_kept_and_a_lowered_one_is_restored():
    pulls = [pull(5, "ann", "1 -part", "merged"), pull(6, "bob", 2)]
    body = run(EMPTY, [], pulls).body
    edited = body.replace("部分完成-FFC0CB", "完成任务-9B59B6").replace("提交PR-F39C12", "报名-2ECC71")

    assert statuses(run(run(edited, [], pulls).body, [], pulls).body) == {1: {"ann": "done"}, 2: {"bob": "submitted"}}


def test_a_hand_written_claim_outlasts_a_pull_request_and_notes_outlast_all():
    body = make_body({1: entry("ann", "claimed").replace("<img", "（周五前）<img")})
    opened = run(body, [], [pull(5, "ann", 1)]).body
    closed = run(opened, [], [pull(5, "ann", 1, "closed")]).body

    assert (statuses(opened), statuses(closed)) == ({1: {"ann": "submitted"}}, {1: {"ann": "claimed"}})
    assert "（周五前）" in closed


def test_the_point_goes_to_the_first_finisher_in_the_order_that_organisers_choose():
    pulls = [pull(5, "ann", 1, "merged"), pull(6, "bob", 1, "merged")]
    body = run(EMPTY, [], pulls).body
    ann, bob = entry("ann", "done", 5), entry("bob", "done", 6)
    swapped = run(body.replace(ann + bob, bob + ann), [], pulls).body

    assert (points(body), points(run(swapped, [], pulls).body)) == ({"ann": 1}, {"bob": 1})


def test_the_completer_column_follows_the_point_and_keeps_an_organisers_text():
    body = EMPTY.replace("api_2 |  |  |", "api_2 |  | 队伍甲 |")
    pulls = [MERGED, pull(6, "bob", 2, "merged")]
    done = run(body, [], pulls, completer_column=4).body
    reverted = run(done, [], [*pulls, REVERT], complete_col=4).body

    assert [row_cells(text)[task][4] for text in (done, reverted) for task in (1, 2)] == [
        "@ann",
        "队伍甲",
        "",
        "队伍甲",
    ]


def test_frozen_and_removed_tasks():
    before = run(make_body({1: "完成任务"}), [comment(1, "old", "【报名】: 2")]).body
    comments = [comment(1, "old", "【报名】: 2"), comment(2, "ann", "【报名】: 1-3")]

    body, replies = run(before, comments, [pull(5, "bob", "1、2")], frozen_tasks=[1], removed_tasks="2")

    assert statuses(body) == {2: {"old": "claimed", "bob": "submitted"}, 3: {"ann": "claimed"}}
    assert "|  6  | 2 / 3 | 33.33% |  1  |" in body
    assert [reply.to for reply in replies] == ["2"]
    assert re.search("任务 2 已删除.*任务 1 由组织者.*已为你报名任务 3", replies[0].body)


def test_a_reply_is_sent_once_whichever_record_of_it_survives():
    bad = [comment(1, "ann", "【报名】: 9 @everyone <b>|")]
    body, (reply,) = run(EMPTY, bad)
    posted = [*bad, comment(2, "organiser", reply.body)]

    assert reply.body.startswith("@ann 任务编号 9 不存在")
    assert "everyone" not in body + reply.body
    assert run(body, bad) == run(body, posted) == (body, [])
    assert run(EMPTY, posted).replies == []


def test_nothing_from_before_the_takeover_gets_a_reply():
    old, title = [comment(1, "ann", "【报名】: x")], [pull(5, "bob", "xxx")]
    body, replies = run(make_body({1: entry("cy", "done")}), old, title)
    later = run(body, [*old, comment(9, "dee", "【报名】: 1")], [*title, pull(10, "eve", "2、7")], reply_lang="en")

    assert replies == []
    assert [reply.to for reply in later.replies] == ["o/docs#10", "9"]
    assert "task 1 is already done" in later.replies[1].body
    assert statuses(later.body) == {1: {"cy": "done", "dee": "claimed"}, 2: {"eve": "submitted"}}


def test_only_a_claim_made_after_the_merge_gets_the_note():
    comments = [
        comment(1, "early", "【报名】: 1"),
        comment(9, "late", "【报名】: 1"),
        comment(10, "ann", "【报名】: 1"),
    ]

    assert [reply.to for reply in run(EMPTY, comments, [MERGED._replace(merged_at=at(8))]).replies] == ["9"]


def test_only_task_rows_are_task_rows():
    text = (
        "进度见看板信息。\r\n\r\n```\r\n| 1 | example |  |\r\n## 看板信息\r\n```\r\n\r\n| 1 | a short table |\r\n\r\n"
        "| n | API | 状态 |\r\n|-|-|-|\r\n| 1 | 2 | {0} |\r\n"
        "| ~~3~~ | x |  |\r\n|  4  | x |  |\r\n| 5 | a\\|b | {0} |\r\n\r\n"
        "|n|API|状态|\r\n|-|-|-|\r\n|2|x| {0} |\r\n\r\n| n    | API | 状态 |\r\n|-|-|-|\r\n| 6    | x   | {0} |\r\n"
    )

    body, (reply,) = run(text.format(""), [comment(1, "ann", "【报名】: 1-6")])

    assert body.startswith(text.format(entry("ann", "claimed")))
    assert "|  6  | 0 / 4 | 0.0% |  0  | 0.0% |\r\n#####\r\n" in body
    assert "任务编号 3-4 不存在" in reply.body


def test_the_dashboard_can_be_left_to_organisers():
    body = run(EMPTY.replace("看板信息\n", "看板信息\nby hand\n"), dashboard=False).body

    assert "看板信息\nby hand\n\n#####" in body
    assert "排名不分先后" in body


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (EMPTY.replace("#####\n", "", 1), "看板信息 .* lacks its closing"),
        (EMPTY.removesuffix("#####\n") + "Thanks!\n\n##### Prizes\n", "统计信息 .* lacks its closing"),
        ("## 统计信息\n" + EMPTY.replace(REGIONS, "#####\n"), "统计信息 .* lacks its closing"),
        (EMPTY.replace("| 4 |", "| 2 |"), r"Task 2 appears twice \(lines 6 and 8"),
        (EMPTY.replace(REGIONS, "```\n"), "unclosed code block"),
        (EMPTY + "<!-- docpair:board v2 x -->", "Upgrade docpair"),
        (EMPTY + "<!-- docpair:board v1 eJyrVipJ -->", "damaged"),
        ("", "Check status_column"),
    ],
    ids=range(8),
)
def test_a_body_that_cannot_be_changed_safely_is_refused(body, cause):
    with pytest.raises(UserError, match=cause):
        run(body)


def test_state_in_format_1_is_read():
    """Bob's badge is ours to take back although his title no longer says so. Never regenerate this text."""
    state = (
        "<!-- docpair:board v1 eJwVjDsOgCAQRO8ytpuIxlhwFUIBQgWyCfgpiHd3qSYv82Y6LtdSg+5YoU2HZy+5kaJy50wGPAc+2rTD"
        "2k9w9JbMAJmmyE+s0IrgSntjjUHWWEQRk9PpaoIeT98P8BYiAg== -->"
    )
    body = make_body({2: entry("bob", "submitted", 6)}).replace("统计信息\n", f"统计信息\n{state}")

    result = run(body, [comment(1, "ann", "【报名】")], [pull(6, "bob", 2, title="Fix a typo")])

    assert (statuses(result.body), result.replies) == ({}, [])


def test_a_deleted_account_is_neither_listed_nor_answered_and_its_work_counts():
    comments = [comment(1, "ghost", "【报名】: 1、99")]
    pulls = [pull(2, "ghost", "2", "merged"), pull(3, "ghost", "99")]
    before = run(make_body(), [comment(1, "ann", "【报名】: 1")], [pull(2, "ann", "2", "merged")]).body

    for body in (make_body(), before, make_body({2: entry("ghost", "done", 2)})):
        result = run(body, comments, pulls, completer_column=4)

        assert (result.replies, statuses(result.body), points(result.body)) == ([], {}, {})
        assert "ghost" not in result.body
        assert "| 1 / 1 | 16.67% |  1  |" in result.body
        assert run(result.body, comments, pulls, completer_column=4).body == result.body
