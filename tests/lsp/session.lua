-- Drives zrule through Neovim's own client, with the settings of editors/neovim.lua. Each file of cases gives a list
-- of names and functions. An error in one is printed, and makes the exit code 1.
local project, cases = os.getenv("ZRULE_PROJECT"), os.getenv("ZRULE_CASES")
vim.opt.runtimepath:append(project .. "/editors/vim")
vim.o.swapfile = false
vim.cmd("runtime ftdetect/zrule.vim")
vim.cmd("filetype on | syntax on")
vim.g.tex_flavor = "latex"
dofile(project .. "/editors/neovim.lua")

local editor = {}
local patience = 60000

function editor.write(name, text)
  local file = assert(io.open(name, "wb"))
  file:write(text)
  file:close()
end

function editor.open(name, text)
  if text then
    editor.write(name, text)
  end
  vim.cmd("edit " .. vim.fn.fnameescape(name))
  assert(vim.wait(patience, function()
    local _, client = next(vim.lsp.buf_get_clients(0))
    return client and client.initialized
  end), "no server attached")
end

function editor.text(name)
  return table.concat(vim.api.nvim_buf_get_lines(name and vim.fn.bufnr(name) or 0, 0, -1, true), "\n") .. "\n"
end

-- Puts the cursor where the `^` is in the first place that has the rest of the pattern.
function editor.go(pattern)
  local before, after = pattern:match("(.-)%^(.*)")
  for number, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local start = line:find(before .. after, 1, true)
    if start then
      vim.o.virtualedit = "onemore"
      return vim.api.nvim_win_set_cursor(0, { number, start - 1 + #before })
    end
  end
  error("no line has " .. pattern)
end

-- The result, and the message of a refusal.
function editor.ask(method, pattern, more)
  if pattern then
    editor.go(pattern)
  end
  local parameters = vim.tbl_extend("force", vim.lsp.util.make_position_params(), more or {})
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, patience)))
  return reply and reply.result, reply and reply.error and reply.error.message
end

function editor.hover(pattern)
  local result = editor.ask("hover", pattern)
  return result and result.contents.value:match("```zrule\n(.*)\n```")
end

-- Nothing, or the message of a refusal.
function editor.rename(pattern, name)
  local edit, refusal = editor.ask("rename", pattern, { newName = name })
  if edit then
    vim.lsp.util.apply_workspace_edit(edit, "utf-16")
  end
  return refusal
end

-- Waits until the diagnostics are these, each as LINE:COLUMN CODE with a column in bytes.
function editor.await(wanted, name)
  local found
  vim.wait(patience, function()
    found = vim.tbl_map(function(each)
      return string.format("%d:%d %s", each.lnum + 1, each.col + 1, each.code)
    end, vim.diagnostic.get(name and vim.fn.bufnr(name) or 0))
    return vim.deep_equal(found, wanted)
  end)
  editor.same(found, wanted)
end

function editor.same(found, wanted)
  if not vim.deep_equal(found, wanted) then
    error(string.format("found\n%s\nbut wanted\n%s", vim.inspect(found), vim.inspect(wanted)), 2)
  end
end

function editor.has(text, part)
  if not (text or ""):find(part, 1, true) then
    error(string.format("%s lacks %s", vim.inspect(text), part), 2)
  end
end

local failures, passes = 0, 0
for _, case in ipairs(assert(loadfile(cases))(editor)) do
  local passed, why = pcall(case[2])
  io.stdout:write(passed and "" or string.format("FAILED: %s\n%s\n", case[1], why))
  failures, passes = failures + (passed and 0 or 1), passes + (passed and 1 or 0)
end
io.stdout:write(string.format("%d passed\n", passes))
vim.cmd(failures == 0 and "qall!" or "cquit")
