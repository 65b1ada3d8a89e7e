"""A real headless Neovim, with the settings that the manual gives."""

import re
import subprocess

from support.programs import need
from support.repository import PROJECT

TYPING = """
vim.cmd.edit("content/new.md")
local function wait_for(what, holds)
  assert(vim.wait(120000, holds, 20), "timed out: " .. what)
end
wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

vim.cmd("normal! GoAquí 😀 we utilize it.")
wait_for("the fault", function() return #vim.diagnostic.get(0) == 1 end)
local fault = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, fault.lnum, fault.col, fault.end_lnum, fault.end_col, {})
io.write(fault.code, " ", marked[1], "\\n")

vim.api.nvim_win_set_cursor(0, { fault.lnum + 1, fault.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_for("the fault to go", function() return #vim.diagnostic.get(0) == 0 end)
io.write(vim.api.nvim_get_current_line(), "\\n")
vim.cmd("qall!")
"""


def test_a_fault_is_typed_seen_fixed_and_gone(repo, tmp_path):
    repo.configure('[text]\nbanned = [{pattern = "utilize", use = "use"}]\n')
    repo.write("content/new.md", "---\ntitle: A note\n---\n\nThe first line.\n")
    (settings,) = re.findall(r"```lua\n(.*?)```", (PROJECT / "docs/editors.md").read_text("utf-8"), re.S)
    (tmp_path / "init.lua").write_text(settings, "utf-8")
    (tmp_path / "typing.lua").write_text(TYPING, "utf-8")

    command = [need("nvim"), "--headless", "-u", tmp_path / "init.lua", "-l", tmp_path / "typing.lua"]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True, stdin=subprocess.DEVNULL)

    assert done.stdout.splitlines() == ["banned-word utilize", "Aquí 😀 we use it."], done.stderr
    assert "Aquí" not in repo.read("content/new.md")
