import pytest

from docpair.conventions.campaigns import guess_prefix, merge_ranges, read_title, suggest_title

PREFIX = "Add API Legend No."


def numbers(title, prefix=PREFIX):
    return [n for first, last in merge_ranges(read_title(title, prefix).ranges) for n in range(first, last + 1)]


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("No.2、3、6-8] x", [2, 3, 6, 7, 8]),
        ("no7]", [7]),
        ("NO. 7 flip]", [7]),
        ("Ｎｏ．１２，１３]", [12, 13]),
        ("No.2~4]", [2, 3, 4]),
        ("No.2 – 4]", [2, 3, 4]),
        ("No.2～No.4]", [2, 3, 4]),
        ("No.2/4, and 6 & 8]", [2, 4, 6, 8]),
        ("No-2\\4]", [2, 4]),
        ("No.23 24]", [23, 24]),
        ("No.2、No.3]", [2, 3]),
        ("No.2 No.3]", [2, 3]),
        ("No.2][No.3]", [2, 3]),
        ("No.2][Add API Legend No.9]", [2, 9]),
        ("No.5、]", [5]),
        ("No.5 -part2", [5]),
        ("No.5 3D pooling", [5]),
        ("No.5-2d pooling", [5]),
        ("No.5 2 个 API", [5]),
        ("No.5] 69-70", [5]),
        ("No.5 (#6956)", [5]),
        ("][No.5]", [5]),
        ("No.2 (flip)、3 (roll)]", [2, 3]),
        ("No.2（rot90），No.3（atleast_1d, atleast_2d） 5-6]", [2, 3, 5, 6]),
        ("No.2 flip、3 roll] x", [2, 3]),
        ("No.2 flip, No.3 roll] x", [2, 3]),
        ("No.2 翻转、3 滚动】x", [2, 3]),
        ("No.2 (flip) and 3", [2, 3]),
        ("No.2] fix flip、3 typos [skip ci]", [2]),
        ("No.2 (flip), 3D pooling]", [2]),
        ("No.2, 2024 edition]", [2]),
        ("No.2 flip, 2024 edition]", [2]),
        ("No.2 2024-10-01]", [2]),
        ("No.2, 3 files]", [2]),
        ("No.2, 3 张图]", [2]),
        ("No.2, 3 roll]", [2, 3]),
        ("No.2、3 APIs]", [2, 3]),
        ("No.2、2024]", [2, 2024]),
        ("No.2023, 2024]", [2023, 2024]),
        ("No.2、3 点积]", [2, 3]),
        ("No.2-3 张量]", [2, 3]),
    ],
)
def test_numbers_as_people_type_them(ending, expected):
    assert numbers(f"Note [Docathon][Add API Legend {ending}") == expected


@pytest.mark.parametrize(
    ("ending", "part"),
    [
        *(
            (ending, True)
            for ending in (
                "-part",
                "- Part2",
                "—PART",
                "flip-part",
                "-part II",
                "-partA",
                "-part 修复",
                "-part fix flip",
                "-part (#12)",
            )
        ),
        *(
            (ending, False)
            for ending in (
                "part 1",
                "-partition",
                "third-party link",
                "3rd-party",
                "-parts",
                "multi-part upload",
                "the real-part",
                "- part of speech",
                "per-part sums",
            )
        ),
    ],
)
def test_parts(ending, part):
    assert read_title(f"[{PREFIX}1] x {ending}", PREFIX).part is part


@pytest.mark.parametrize(
    ("form", "depth"),
    [('Revert "{}"', 1), ("[revert] {}", 1), ('Revert "Revert "{}""', 2), ('Reapply "{}"', 2), ("{} revert it", 0)],
)
def test_reverts(form, depth):
    assert read_title(form.format(f"[{PREFIX}1]"), PREFIX).reverts == depth


@pytest.mark.parametrize("prefix", ["修改COPY-FROM No.", "修改 copy from No", "\\[修改COPY-FROM No\\."])
def test_spacing_and_escapes_in_the_prefix_do_not_matter(prefix):
    assert numbers("【修改 COPY-FROM】No.4", prefix) == [4]


@pytest.mark.parametrize("title", ["Add API Legend notes 3", "Add API legend for flip", "[Add CN Doc No.3]", ""])
def test_other_titles_are_not_the_campaigns(title):
    assert read_title(title, PREFIX) is None


@pytest.mark.parametrize(
    ("title", "suggestion"),
    [
        ("[Docathon][Add API Legend No.xxx] flip 2", "[Docathon][Add API Legend No.<任务编号>] flip 2"),
        ("[Docathon][Add API Legend 5、6] flip", "[Docathon][Add API Legend No.5、6] flip"),
        ("【Docathon】【Add API Legend】flip", "[Docathon][Add API Legend No.<任务编号>] flip"),
        ("[Add API Legend No.9-7]", "[Docathon][Add API Legend No.7-9] <简要说明>"),
        ("[Add API Legend No.1-99999999999] x", "[Docathon][Add API Legend No.<任务编号>] x"),
        ("[Docathon] fix flip", "[Docathon][<活动名称> No.<任务编号>] fix flip"),
    ],
)
def test_a_malformed_title_gets_the_right_form(title, suggestion):
    prefix = guess_prefix(title)

    assert read_title(title, prefix).malformed
    assert suggest_title(title, prefix) == suggestion


@pytest.mark.parametrize("title", ["Fix typo", "[Docs] no more typos", "[CodeStyle][Typos][A-1] x"])
def test_no_campaign_is_guessed_for_an_ordinary_title(title):
    assert guess_prefix(title) is None


def test_real_titles(real_data):
    for line in (real_data / "board/titles.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        title, prefix, meant = line.split("\t")
        assert numbers(title, prefix) == [int(number) for number in meant.split(",")], title
        if guessed := guess_prefix(title):
            assert not read_title(title, guessed).malformed, title
