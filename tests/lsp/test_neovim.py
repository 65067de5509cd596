"""The set-up in the manual, in a real Neovim."""

import json
import os
import re
import shutil
import subprocess
import sysconfig

import pytest
from support import REPOSITORY

SCRIPT = r"""
local seen = {}
local function wait(condition) assert(vim.wait(20000, condition, 10), debug.traceback('timed out')) end
local function keys(typed) vim.api.nvim_feedkeys(vim.keycode(typed), 'xt', false) end
local function go(text) vim.fn.cursor(1, 1) assert(vim.fn.search(text, 'c') > 0) end
local function findings(count) wait(function() return #vim.diagnostic.get(0) == count end) end

findings(3)
seen.marked = vim.tbl_map(function(found)
  return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
end, vim.diagnostic.get(0))

vim.cmd('DocpairFix')
findings(1)

vim.ui.select = function(items, _, choose) choose(items[1]) end
go('^fft')
keys('gra')
findings(0)
vim.cmd('silent wall')

go('COPY-FROM')
keys('K')
wait(function() return #vim.api.nvim_list_wins() == 2 end)
seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, -1, false)

-- Neovim waits only a second for a definition, which a busy machine may exceed.
local page = vim.api.nvim_get_current_buf()
for _ = 1, 10 do
  go('api_guide_')
  pcall(keys, '<C-]>')
  if vim.api.nvim_get_current_buf() ~= page then break end
end
seen.definition = { vim.fn.expand('%:t'), vim.fn.line('.') }

vim.cmd.edit(vim.env.MODULE)
findings(1)
vim.cmd('DocpairFix')
findings(0)
seen.docstring = vim.fn.getline(2)
io.stdout:write(vim.json.encode(seen))
"""
PAGE = """.. _cn_api_paddle_fft_fft:

fft
---

.. py:function:: paddle.fft.fft(x)

变换𠮷``x`` 和😀``y``。见 :ref:`api_guide_name`。

COPY-FROM: paddle.flip
"""


def test_neovim_checks_fixes_hovers_and_jumps(project, source, tmp_path):
    nvim = shutil.which("nvim")
    new_enough = ["--clean", "--headless", "+if has('nvim-0.11') | quit | else | cquit | endif"]
    if nvim is None or subprocess.run([nvim, *new_enough], capture_output=True).returncode:
        pytest.skip("needs Neovim 0.11 or later on PATH")
    manual = (REPOSITORY / "docs/editors.md").read_text(encoding="utf-8")
    init = project.write("init.lua", re.search(r"```lua\n(.*?)```", manual, re.S)[1])
    script = project.write("script.lua", SCRIPT)
    rules = '["glued-markup", "missing-overview-row"]'
    project.write("docpair.toml", f'select = {rules}\nsource = "../{source.root.name}"')
    source.write("paddle/fft.py", "__all__ = ['fft']\ndef fft(x): ...\n")
    project.write("docs/api/paddle/Overview_cn.rst", "总览\n====\n")
    project.write("docs/api_guides/名 字.rst", "\n\n\n.. _api_guide_Name:\n\n名字\n====\n".encode())
    page = project.write("docs/api/paddle/fft/fft_cn.rst", ("\ufeff" + PAGE).replace("\n", "\r\n").encode())
    module = source.write("paddle/more.py", 'def more():\n    """More，please."""\n')
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]

    done = subprocess.run(
        [nvim, "--clean", "--headless", "-n", "-u", init, page, "-l", script],
        env={**os.environ, "PATH": path, "MODULE": str(module), "XDG_STATE_HOME": str(tmp_path / "state")},
        capture_output=True,
        timeout=120,
    )

    assert done.returncode == 0, done.stderr.decode()
    seen = json.loads(done.stdout)
    assert sorted(seen["marked"]) == ["``x``", "``y``", "fft"]
    fixed = PAGE.replace("``x", " ``x").replace("``y", " ``y")
    assert page.read_bytes().decode() == "\ufeff" + fixed.replace("\n", "\r\n")
    assert "<cn_api_paddle_fft_fft>" in project.read("docs/api/paddle/fft/Overview_cn.rst").splitlines()[-1]
    assert ">>> paddle.flip(x, 0)" in seen["hover"]
    assert seen["docstring"] == '    """More, please."""'
    assert seen["definition"] == ["名 字.rst", 4]
