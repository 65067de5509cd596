import json
import signal
import subprocess
import sys
from threading import Barrier, Event

import pytest
from translate.checkout import FILES, POOL, TRIM
from translate.models import KEY, Raw, completion, question, translating

from docpair.cache import ANSWERS, Cache
from docpair.llm.model import Model
from docpair.translate.briefing import INSTRUCTIONS
from docpair.translate.work import Key


def translate(checkout, *options, **environment):
    return checkout.run("translate", "--model", "tiny", *options, env=environment)


def asks_about(request, name):
    return question(request)["apis"][0]["name"] == name


def test_a_model_fills_the_list_and_the_report_says_what_to_read(checkout, server):
    result = translate(checkout)

    assert result.exit_code == 0
    assert result.err.startswith(f"Sending 6 passages to tiny at {server.url}: 2 requests, ")
    assert "Answered 2/2" in result.err
    assert not any("【" in checkout.read(path) for path in FILES)
    assert f"{POOL}: 8, 12, 13, 14, 15" in result.out
    assert f"{POOL}:15: written from the code" in result.out
    assert f"{TRIM}:8: replaces this Chinese: 去掉开头的零。" in result.out
    request = next(request for request in server.requests if asks_about(request, "paddle.pool"))
    assert (request["path"], request["model"]) == ("/v1/chat/completions", "tiny")
    assert request["authorization"] == f"Bearer {KEY}"
    (api,), passages = question(request)["apis"], question(request)["passages"]
    assert "The result is smaller." in api["docstring"] and "size + eps" in api["code"]
    assert passages[2]["present_chinese"] == "窗口的宽度，最大为 4。"
    assert "均值中" in passages[3]["similar"][0]["chinese"]


def test_requests_run_side_by_side(checkout, server):
    both = Barrier(2, timeout=20)
    server.script = lambda request: (both.wait(), translating(request))[1]

    assert translate(checkout).exit_code == 0 and not both.broken


def test_a_second_run_pays_only_for_what_is_new(checkout, server):
    patch = translate(checkout, "--diff", TRIM).out
    assert "+译文" in patch and checkout.read(TRIM) == FILES[TRIM]

    result = translate(checkout)

    assert "The cache has answers for 2 passages" in result.err
    assert [len(question(request)["passages"]) for request in server.requests] == [2, 4]


def test_answers_outlast_ctrl_c(checkout, server):
    stuck, over = Event(), Event()

    def second_never_ends(request):
        if asks_about(request, "paddle.trim"):
            stuck.set()
            over.wait(60)
        return translating(request)

    server.script = second_never_ends
    command = [sys.executable, "-m", "docpair", "translate", "--model", "tiny", "--jobs", "1"]
    with subprocess.Popen(command, cwd=checkout.root, stderr=subprocess.PIPE, text=True) as run:
        assert stuck.wait(60)
        run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.communicate(timeout=30)[1] and run.returncode == 130
    over.set()

    assert translate(checkout).exit_code == 0
    assert [asks_about(request, "paddle.trim") for request in server.requests] == [False, True, True]


def test_a_refused_answer_is_sent_back_with_the_reason_a_few_times(checkout, server):
    server.script = lambda request: translating(request) | {"3": "最大为 4。", "5": None}

    result = translate(checkout, POOL)

    assert result.exit_code == 1 and len(server.requests) == 3
    assert json.loads(server.requests[1]["messages"][-1]["content"])["refused"] == {"3": "the number 8 is missing"}
    assert f"{POOL}:13: the number 8 is missing" in result.out and "cannot tell" in result.out
    assert checkout.read(POOL).count("【待") == 2


@pytest.mark.parametrize(
    "trouble",
    [
        Raw(429, "{}", [("retry-after", "0.01")]),
        Raw(503, "busy"),
        Raw(400, '{"error": {"message": "Unsupported value: \'temperature\'", "param": "temperature"}}'),
        completion('{"1": "去掉', "length"),
        completion("Sure! Here you are."),
        completion(None),
    ],
)
def test_passing_trouble_is_overcome(checkout, server, trouble):
    server.play(trouble)

    assert translate(checkout, TRIM).exit_code == 0
    assert "【" not in checkout.read(TRIM)


def test_a_server_is_asked_only_once_for_what_it_refuses(checkout, server):
    def has_only_json_mode(request):
        return Raw(400) if request["response_format"]["type"] == "json_schema" else translating(request)

    server.script = has_only_json_mode

    assert translate(checkout, "--jobs", "1").exit_code == 0
    assert [one["response_format"]["type"] for one in server.requests] == ["json_schema", "json_object", "json_object"]


def test_an_answer_is_read_past_thoughts_and_a_fence(checkout, server):
    server.play(completion('<think>{"1": "no"}</think>```json\n{"1": "去掉两端的零。", "2": "输入。"}\n```'))

    assert translate(checkout, TRIM).exit_code == 0 and len(server.requests) == 1


@pytest.mark.parametrize(
    ("trouble", "requests", "message"),
    [
        (Raw(401, f'{{"error": {{"message": "Incorrect key {KEY[:14]}"}}}}'), 1, "HTTP 401. Check OPENAI_API_KEY"),
        (Raw(404, '{"error": "model \\"tiny\\" not found"}'), 1, 'model "tiny" not found'),
        (Raw(429, "", [("retry-after", "3600")]), 1, "asks to wait 3600 s"),
        (Raw(500, f"\x1b[2J{KEY}", [("retry-after", "0.01")]), 4, "HTTP 500 (?[2J***)"),
        (Raw(400, '{"object": "error", "message": "too long"}'), 3, "HTTP 400 (too long)"),
        (Raw(200, "<html>"), 1, "not the JSON of the chat API"),
        (Raw(307, "", [("location", "/elsewhere")]), 1, "a redirect is not followed"),
    ],
)
def test_a_failure_is_named_and_finished_work_is_kept(checkout, server, trouble, requests, message):
    server.script = lambda request: trouble if asks_about(request, "paddle.trim") else translating(request)

    result = translate(checkout, "--jobs", "1")

    assert result.exit_code == 2 and message in result.err
    assert KEY[:14] not in result.out + result.err
    assert len(server.requests) == 1 + requests
    assert "【" not in checkout.read(POOL) and "【待更新】" in checkout.read(TRIM)


def test_a_server_that_never_answers_times_out(checkout, server):
    over = Event()
    server.script = lambda request: over.wait(60)

    result = translate(checkout, TRIM, "--timeout", "0.5")
    over.set()

    assert result.exit_code == 2 and "timed out after 0.5 s" in result.err
    assert len(server.requests) <= 2


def test_the_key_reaches_no_page_output_cache_or_proxy(checkout, server, tmp_path):
    server.script = lambda request: dict.fromkeys("12", f"密钥是 {KEY}。")

    result = translate(checkout, TRIM, http_proxy=server.url.removesuffix("/v1"), no_proxy="", NO_PROXY="")

    assert result.exit_code == 1 and KEY not in result.out + result.err
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    # A request to a proxy would have the whole address for its path.
    assert {request["path"] for request in server.requests} == {"/v1/chat/completions"}


@pytest.mark.parametrize(
    ("words", "address", "message"),
    [
        (["translate"], None, "--model NAME"),
        (["proofread"], None, "--model NAME"),
        (["translate", "--model", ""], None, "name of a model"),
        (["translate", "--model", "tiny"], "", "Set OPENAI_BASE_URL"),
        (["proofread", "--model", "tiny"], "models/v1", "not an http(s) URL"),
    ],
)
def test_nothing_is_sent_without_a_model_and_an_address(checkout, server, words, address, message):
    result = checkout.run(*words, env={} if address is None else {"OPENAI_BASE_URL": address})

    assert result.exit_code == 2 and message in result.err and not server.requests


def correcting(request):
    passages = question(request)["passages"]
    return translating(request) | {"corrections": [{"id": one["id"], "reason": "Pasted."} for one in passages]}


def test_a_correction_is_reported_and_only_for_the_passage_of_one_api(checkout, server):
    checkout.write(TRIM, FILES[TRIM] + "\n【待翻译】Average ``x`` over windows. The result is smaller.\n")
    server.script = correcting

    for _ in range(2):
        report = translate(checkout, "--diff").err

        assert f"{POOL}:13: departs from English that the model holds wrong: Pasted." in report
        assert f"{POOL}:8: other APIs have this passage too" in report


@pytest.mark.parametrize(
    ("answer", "wrong", "is_taken"),
    [
        ("对 ``x`` 的 2 个轴做 avg_pool。", "max_pool", True),
        ("对 ``x`` 的 2 个轴做 avg_pool。", None, False),
        ("对 ``y`` 的 2 个轴做 avg_pool。", "max_pool", False),
        ("对 ``y`` 的 2 个轴做 avg_pool。", "max_pool ``x``", False),
        ("对 ``x`` 的 3 个轴做 max_pool。", "2", False),
    ],
)
def test_a_correction_may_replace_the_name_that_it_reports(checkout, server, answer, wrong, is_taken):
    checkout.write(TRIM, FILES[TRIM].partition("【")[0] + "【待翻译】Applies max_pool to 2 axes of ``x``.\n")
    corrections = [{"id": "1", "wrong": wrong, "reason": "Pasted."}] if wrong else []
    server.script = lambda request: {"1": answer, "corrections": corrections}

    for _ in range(2):
        assert (answer in translate(checkout, TRIM, "--diff").out) == is_taken
    assert len(server.requests) == 1 or not is_taken


@pytest.mark.parametrize(
    ("wrong", "is_taken"), [(["NHWC", "cache_k"], True), (['``"NHWC"``', "``cache_k``"], True), (["NHWC"], False)]
)
def test_a_passage_may_have_several_corrections_and_a_quoted_value_is_a_name(checkout, server, wrong, is_taken):
    checkout.write(TRIM, FILES[TRIM].partition("【")[0] + '【待翻译】Reads ``cache_k`` as ``"NHWC"``.\n')
    answer = '按 ``"NDHWC"`` 读取 ``key_cache``。'
    corrections = [{"id": "1", "wrong": name, "reason": f"Slip {number}."} for number, name in enumerate(wrong)]
    server.script = lambda request: {"1": answer, "corrections": corrections}

    for _ in range(2):
        result = translate(checkout, TRIM, "--diff")

        assert (answer in result.out) == ("Slip 0. Slip 1." in result.err) == is_taken


def test_a_model_that_copies_the_sample_answer_fills_nothing(checkout, server):
    checkout.write(TRIM, FILES[TRIM].partition("【")[0] + "【待翻译】Frees the cached memory.\n")
    server.script = lambda request: json.JSONDecoder().raw_decode(INSTRUCTIONS, INSTRUCTIONS.index("{"))[0]

    result = translate(checkout, TRIM, "--diff")

    assert result.out == "" and f"{TRIM}:" in result.err.partition("Still marked")[2]


def test_only_answers_outlast_an_upgrade(tmp_path, monkeypatch):
    cache = Cache(tmp_path)
    for kind in (ANSWERS, "facts"):
        cache.put(kind, "key", 1)

    monkeypatch.setattr("docpair.cache._code_version", lambda: "next")

    assert (cache.get(ANSWERS, "key"), cache.get("facts", "key")) == (1, None)


@pytest.mark.parametrize(("kept", "is_taken"), [("按窗口平均 ``x``。", True), ("按窗口平均。", False)])
def test_a_kept_answer_has_to_pass_the_guard_again(checkout, server, tmp_path, kept, is_taken):
    key = Key("Average ``x`` over windows. The result is smaller.")
    Model("tiny", Cache(tmp_path / "docpair"), jobs=1, timeout=1).keep([key], {"chinese": kept, "correction": ""})

    assert translate(checkout, XDG_CACHE_HOME=str(tmp_path)).exit_code == 0
    assert (kept in checkout.read(POOL)) == is_taken


def test_each_result_with_no_english_is_a_passage_of_its_own(checkout, server):
    results = "".join(f"- **{name}** - 【待翻译】英文文档中没有说明，请补写。\n" for name in ("low", "high"))
    checkout.write(TRIM, FILES[TRIM].partition("参数\n")[0] + f"返回\n::::\n\n{results}")

    translate(checkout, TRIM)

    assert [one.get("before") for one in question(server.requests[0])["passages"]][1:] == ["**low** -", "**high** -"]
