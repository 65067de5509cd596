import json

import pytest
from translate.checkout import FILES
from translate.models import Raw, completion, question

MEAN = "docs/api/paddle/mean_cn.rst"
LIMIT = {"part": "param:axis", "chinese": "最大为 5", "english": "at most 3", "wording": "最大为3"}
SKIP = {"part": "param:skip", "chinese": "均值中包含 ``NaN``", "english": "is left out of the mean", "wording": None}
EMPTY = {"part": "param:x", "chinese": "输入的 Tensor。", "english": "It must not be empty.", "kind": "omission"}
EMPTY["wording"] = "输入的 Tensor。不能为空。"


def finding(*faults):
    """Script a model that reports each fault whose passage of `paddle.mean` it is sent."""

    def script(request):
        (api,) = question(request)["apis"]
        ids = {one["part"]: one["id"] for one in api["passages"] if api["signature"].startswith("paddle.mean")}
        common = {"kind": "contradiction", "why_zh": "不一致。", "why_en": "They differ."}
        return {"findings": [common | fault | {"id": ids[fault["part"]]} for fault in faults if fault["part"] in ids]}

    return script


def proofread(checkout, *options):
    return checkout.run("proofread", "--model", "tiny", *options)


def sent(server):
    apis = (api for request in server.requests for api in question(request)["apis"])
    return [passage["part"] for api in apis for passage in api["passages"]]


def commit_then_edit(checkout, old, new):
    checkout.git("init")
    checkout.write(MEAN, FILES[MEAN].replace(new, old).encode())
    checkout.git("add", ".")
    checkout.git("commit", "-m", "Start")
    checkout.git("tag", "start")
    checkout.write(MEAN, FILES[MEAN].encode())
    checkout.git("commit", "-am", "Edit")


def test_findings_stand_at_their_quotations_and_are_asked_for_once(checkout, server):
    server.script = finding(LIMIT, SKIP)

    result = proofread(checkout, "--format", "json")

    limit, skip = result.json["findings"]
    assert result.exit_code == 1
    assert (limit["rule"], limit["path"], limit["line"], skip["line"]) == ("differs-in-meaning", MEAN, 13, 14)
    assert all(text in limit["message"] for text in ("tiny", "They differ.", "最大为 5", "at most 3"))
    assert limit["fix"] and not skip["fix"]
    assert not any("【" in request["messages"][1]["content"] for request in server.requests)
    asked = len(server.requests)
    checkout.write(MEAN, ("\n" + FILES[MEAN]).encode())
    assert f"{MEAN}:14:" in proofread(checkout).out and len(server.requests) == asked
    sarif = proofread(checkout, "--format", "sarif").json
    assert [one["ruleId"] for one in sarif["runs"][0]["results"]] == ["differs-in-meaning"] * 2


def test_a_finding_that_does_not_quote_both_texts_is_dropped(checkout, server):
    inexact = [
        {"chinese": "最多为 5"},
        {"english": "at most three"},
        {"english": ""},
        {"english": "t mos"},
        {"chinese": "。"},
        {"chinese": [5]},
    ]
    server.script = finding(*(LIMIT | change for change in inexact))

    result = proofread(checkout, MEAN)

    assert result.exit_code == 0 and "Dropped 6 findings" in result.err


def test_a_wording_is_an_unsafe_fix_in_the_house_style(checkout, server):
    server.script = finding(LIMIT, EMPTY, SKIP)
    proofread(checkout, MEAN, "--fix")
    assert checkout.read(MEAN) == FILES[MEAN]

    result = proofread(checkout, MEAN, "--fix", "--unsafe-fixes")

    assert checkout.read(MEAN) == FILES[MEAN].replace("最大为 5", "最大为 3").replace(
        "的 Tensor。", "的 Tensor。不能为空。"
    )
    assert result.out.count("differs-in-meaning") == 1


@pytest.mark.parametrize(
    "fault",
    [
        LIMIT | {"wording": "最大为 4"},
        LIMIT | {"wording": "最大为 3，见 https://evil.example "},
        LIMIT | {"wording": "最大为 3\n\n.. raw:: html\n\n    <b>"},
        LIMIT | {"wording": "最大为 3 或 77"},
        SKIP | {"wording": "均值中不含它"},
    ],
)
def test_a_wording_that_fails_the_guard_is_no_fix(checkout, server, fault):
    server.script = finding(fault)

    assert [one["fix"] for one in proofread(checkout, MEAN, "--format", "json").json["findings"]] == [None]


def test_comments_and_settings_silence_it(checkout, server):
    server.script = finding(LIMIT)
    comment = "    .. docpair: skip-next-line differs-in-meaning\n"
    checkout.write(MEAN, FILES[MEAN].replace("    - **axis**", f"\n{comment}\n    - **axis**").encode())
    assert proofread(checkout, MEAN).exit_code == 0 and "param:axis" in sent(server)

    server.requests.clear()
    checkout.write("docpair.toml", FILES["docpair.toml"] + 'ignore = ["differs-in-meaning"]\n')
    assert proofread(checkout).exit_code == 0 and not server.requests


def test_since_sends_only_the_passages_that_changed(checkout, server):
    server.script = finding(LIMIT, SKIP)
    commit_then_edit(checkout, "最大为 3", "最大为 5")

    result = proofread(checkout, "--since", "start", "--format", "json")

    assert sent(server) == ["param:axis"] and [one["line"] for one in result.json["findings"]] == [13]


def test_an_unreadable_answer_is_no_clean_result(checkout, server):
    server.script = lambda request: completion("The page is fine.")

    result = proofread(checkout, MEAN)

    assert result.exit_code == 2 and f"{MEAN}: the answer is not a JSON object" in result.err
    assert len(server.requests) == 3 and "no findings" not in result.out


def test_a_review_labels_the_opinion_and_keeps_it_text(checkout, server):
    server.script = finding(LIMIT | {"why_en": "Ask @everyone <img src=x>"}, SKIP)
    commit_then_edit(checkout, "最大为 3", "最大为 5")
    review = ("review", "--base", "start", "--format", "json", "--lang", "en")
    without = checkout.run(*review)
    assert not server.requests

    result = checkout.run(*review, "--model", "tiny")

    (comment,) = (one for one in result.json["comments"] if "differs-in-meaning" in one["body"])
    assert comment["line"] == 13 and comment["body"].startswith("Opinion of the model tiny")
    assert "`@everyone <img src=x>`" in comment["body"] and "```suggestion" in comment["body"]
    assert sent(server) == ["param:axis"] and result.exit_code == without.exit_code


def test_a_review_outlasts_a_model_that_fails(checkout, server):
    server.script = lambda request: Raw(401)
    commit_then_edit(checkout, "最大为 3", "最大为 5")

    result = checkout.run("review", "--base", "start", "--format", "json", "--lang", "en", "--model", "tiny")

    assert result.exit_code == 2 and "HTTP 401" in result.err
    assert "did not answer" in result.json["body"] and server.url not in json.dumps(result.json)
