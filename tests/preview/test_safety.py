"""A page from a stranger: it must run no script, read nothing outside the tree and reach no other server."""

import re
import socket
from urllib.parse import urlsplit

import pytest
from docstrings.checkouts import write_checkouts
from preview.sample import FLIP, errors, get, render

SECRET = "TOP-SECRET"
RUN = "document.documentElement.dataset.ran=1"


@pytest.fixture
def secret(docs, symlink):
    """A file outside `docs`, and symlinks to it and to its folder."""
    file = docs.write("private/secret.rst", f".. _secret:\n\n{SECRET}\n==========\n")
    docs.write("private/secret.svg", f"<svg>{SECRET}</svg>")
    docs.write("docs/.env", SECRET)
    symlink(docs.root / "docs/api_guides/linked.rst", file)
    symlink(docs.root / "docs/linked.svg", file.with_suffix(".svg"))
    symlink(docs.root / "docs/folder", file.parent)
    return file


@pytest.fixture
def other_server():
    """The address of a socket of our own. The test fails if anything connects to it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    "markup",
    [
        ".. include:: {}",
        ".. literalinclude:: {}",
        ".. raw:: html\n   :file: {}",
        ".. csv-table::\n   :file: {}",
        ".. image:: {}\n   :loading: embed",
    ],
)
def test_markup_reads_nothing_outside_the_tree(docs, secret, markup):
    for target in (secret, "../../private/secret.rst", "linked.rst", "/linked.svg", "/folder/secret.rst", "/.env"):
        html = render(docs, markup.format(target))

        assert SECRET not in html
        assert "inside the docs folder" in errors(html)[0]


def test_a_symlinked_page_lends_no_title_and_cannot_be_named(docs, secret):
    assert SECRET not in render(docs, ":ref:`secret` :doc:`linked`")
    assert docs.run("preview", "docs/api_guides/linked.rst", "--out", "out").exit_code == 2


def test_no_code_of_the_checkout_runs(docs):
    program = docs.write("planted.py", "#!/usr/bin/env python3\nopen('ran', 'w')\n")
    program.chmod(0o755)
    docs.write("docpair.toml", '[preview]\nbrowser = "./planted.py"\n')
    docs.write(FLIP, ".. include:: roll_cn.rst\n   :parser: planted\n")

    assert docs.run("preview", FLIP, "--out", "out").exit_code == 0
    assert "no program outside the checkout" in docs.run("preview", FLIP, "--screenshot", "a.png").err
    assert not (docs.root / "ran").exists()


@pytest.mark.parametrize("with_docs", [False, True])
def test_no_code_of_a_paddle_checkout_runs(docs, tmp_path, with_docs):
    paddle, _ = write_checkouts(tmp_path)
    paddle.write("planted.py", "#!/usr/bin/env python3\nopen('ran', 'w')\n").chmod(0o755)
    paddle.write("docpair.toml", '[preview]\nbrowser = "./planted.py"\n')

    result = paddle.run("preview", "paddle.flip", "--screenshot", "a.png", *["--docs", docs.root] * with_docs)

    assert "no program outside the checkout" in result.err
    assert not (paddle.root / "ran").exists()


@pytest.mark.parametrize("tex", ["{" * 9000 + "}" * 9000, r"\def\a{" + r"\sqrt" * 50 + r"\a}\a"], ids=["deep", "macro"])
def test_no_formula_ends_the_server(docs, serve, tex):
    docs.write(FLIP, f".. math:: {tex}\n\n后文\n")

    html = get(serve(), "/api/paddle/flip_cn.html").text

    assert re.search(r'class="undrawn".*后文', html, re.S)


def test_the_server_gives_only_pages_and_images_of_the_tree(docs, secret, serve):
    address = serve()
    paths = ["/../private/secret.rst", "/%2e%2e/private/secret.svg", "/..%5cprivate%5csecret.svg", f"/{secret}", "/%00"]
    paths += ["/api_guides/linked.html", "/linked.svg", "/folder/secret.html", "/folder/secret.svg", "/.env"]

    for path in paths:
        assert get(address, path).status == 404, path
        for question in ("", "/-/pieces", "/-/english", "/-/notes"):
            assert SECRET not in get(address, question + path).text, path
    assert "linked" not in get(address, "/-/pages").text
    assert get(address, "/images/flip.png").status == 200


def test_the_server_is_on_loopback_and_refuses_a_foreign_host(serve):
    address = serve()

    assert urlsplit(address).hostname == "127.0.0.1"
    for host, status in [("localhost:9", 200), ("docs.example", 403), ("127.0.0.1.docs.example", 403), ("", 403)]:
        assert get(address, "/api/paddle/flip_cn.html", Host=host).status == status


def hostile_page(docs, url):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="{RUN}"><image href="{url}/a"/></svg>'
    docs.write("docs/images/bad.svg", svg)
    docs.write(
        FLIP,
        f"""
        </title><script>{RUN}</script>
        {"=" * 90}

        `one <javascript:{RUN}>`_ :math:`\\text{{<img src=x onerror={RUN}>}}`

        .. image:: /images/bad.svg
           :target: JavaScript:{RUN}

        .. image:: {url}/b.png

        .. csv-table::
           :url: {url}/c

        .. raw:: html
           :url: {url}/d

        .. raw:: html

           <script>{RUN}</script><img src="{url}/e" srcset="{url}/f" onerror="{RUN}"><iframe src="{url}/g"></iframe>
           <a href="java&#9;script:{RUN}">two</a><a href="data:text/html,x">three</a>
           <link rel="prefetch" href="{url}/h">
           <p style="background: url({url}/i)">x</p><style>@import "{url}/j";</style><base href="{url}">
           <meta http-equiv="refresh" content="0; url={url}/k"><form action="{url}"><input autofocus onfocus="{RUN}">
        """,
    )


def test_the_allow_list_holds_by_itself(docs, other_server):
    hostile_page(docs, other_server)

    tags = re.findall(r"<[^>]*>", render(docs, docs.read(FLIP)))

    bad = re.compile(r'<(script|iframe|link|style|base|meta|form|input)| (on\w+|srcset|href)=|src="http|url\(', re.I)
    assert [tag for tag in tags if bad.search(tag)] == []


@pytest.mark.parametrize("static", [False, True], ids=["served", "static"])
def test_a_browser_runs_and_loads_nothing(docs, serve, other_server, tab, tmp_path, static):
    hostile_page(docs, other_server)
    if static:
        docs.run("preview", FLIP, "--out", tmp_path / "out")
        assert not list((tmp_path / "out").rglob("*.svg"))
    tab.goto((tmp_path / "out/flip_cn.html").as_uri() if static else serve(FLIP))
    assert tab.locator(".page img").first.evaluate("image => image.naturalWidth") == 9
    for text in ("one", "two", "three"):
        tab.get_by_text(text, exact=True).click()

    # The policy holds by itself too, should anything get past the allow-list.
    tab.evaluate(
        """html => new Promise((done) => {
            document.body.insertAdjacentHTML("beforeend", html);
            document.body.lastChild.addEventListener("error", done);
        })""",
        f'<img src="{other_server}/l" onerror="{RUN}">',
    )
    assert tab.evaluate("document.documentElement.dataset.ran") is None
    if not static:
        tab.goto(tab.locator(".page img").first.evaluate("image => image.src"))
        assert tab.evaluate("[document.documentElement.tagName, document.documentElement.dataset.ran]") == ["svg", None]
