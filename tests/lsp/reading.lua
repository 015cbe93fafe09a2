local editor = ...

local library = [[
[BOOK, READER]
REPORT ::= ok | lent_to <<READER>>

gendef[X, Y]
  swap : X cross Y -> Y cross X
end

schema Library
  stock : power BOOK
  loans : BOOK -+> READER
where
  dom loans subseteq stock
end

schema Lend
  Delta Library
  book? : BOOK; reader? : READER
where
  loans' = loans union {book? |-> reader?}
  unchanged stock
end

theorem kept: forall Lend @ stock' = stock
]]

local function labels(items)
  local found = {}
  for _, item in ipairs(items) do
    found[item.label] = item
  end
  return found
end

return {
  { "diagnostics follow the typing, with columns in UTF-16", function()
    editor.open("typing.zr", "𝔸x == 1\n")
    vim.api.nvim_buf_set_lines(0, 0, -1, true, { "s == 𝔽 nat; t == s union missing" })
    editor.await({ "1:29 undeclared" })
    vim.api.nvim_buf_set_text(0, 0, 28, 0, 35, { "s" })
    editor.await({})
  end },

  { "a half-written file has its one error, and still answers", function()
    editor.open("half.zr", library:gsub("unchanged stock", "stock' = stock union"):gsub("\ntheorem.*", "") .. "")
    assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
    editor.same(#vim.diagnostic.get(0), 1)
    editor.same(editor.hover("{b^ook?"), "book? : BOOK")
    local items = labels(editor.ask("completion", "stock union^"))
    editor.same(items["loans'"].detail, "BOOK -+> READER")
    assert(items["Library"] and items["dom"] and items["forall"])
  end },

  { "hover shows types and expanded schemas", function()
    editor.open("library.zr", library)
    editor.same(editor.hover("loans^' = loans"), "loans' : BOOK -+> READER")
    editor.same(editor.hover("^lent_to"), "lent_to : READER -+> REPORT")
    editor.has(editor.hover("loans ^union"), "union[X] : ")
    editor.same(editor.hover("forall L^end"), "schema Lend\n  stock : power BOOK\n  loans : BOOK -+> READER\n" ..
      "  stock' : power BOOK\n  loans' : BOOK -+> READER\n  book? : BOOK\n  reader? : READER\nend")
    editor.has(editor.hover("D^elta"), "schema Delta Library\n")
    editor.same(editor.hover("^where"), nil)
  end },

  { "definition and references go through inclusions and strokes", function()
    editor.open("library.zr")
    editor.same(editor.ask("definition", "@ st^ock'").range.start, { line = 8, character = 2 })
    editor.same(editor.ask("definition", "Delta Lib^rary").range.start, { line = 7, character = 7 })
    editor.same(editor.ask("definition", "^dom"), nil)
    local lines = vim.tbl_map(function(location) return location.range.start.line + 1 end,
      editor.ask("references", "unchanged s^tock", { context = { includeDeclaration = false } }))
    editor.same(lines, { 12, 20, 23, 23 })
  end },

  { "the outline has each definition, with its parts", function()
    editor.open("library.zr")
    local symbols = editor.ask("documentSymbol")
    editor.same(vim.tbl_map(function(symbol) return symbol.name .. #symbol.children end, symbols),
      { "BOOK0", "READER0", "REPORT2", "swap0", "Library2", "Lend2", "kept0" })
  end },

  { "a backslash gives a symbol in the file's own notation", function()
    for name, case in pairs({ ["ascii.zr"] = { "x == {1} \\cu\n", "union" }, ["unicode.zr"] = { "x == ℕ \\cu\n", "∪" },
                              ["latex.tex"] = { "\\begin{zed} x == \\nat \\cu \\end{zed}\n", "\\cup" } }) do
      editor.open(name, case[1])
      local item = labels(editor.ask("completion", "\\cu^"))[case[2]]
      editor.same(item.filterText, "\\cup")
      vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
      editor.same(editor.text(), (case[1]:gsub("\\cu", case[2])))
    end
  end },

  { "formatting is that of fmt, and keeps the prose of Markdown", function()
    editor.open("notes.md", "# Notes\n\n```z\nx=={1,2}\n```\n")
    vim.lsp.util.apply_text_edits(editor.ask("formatting"), vim.api.nvim_get_current_buf(), "utf-16")
    editor.same(editor.text(), "# Notes\n\n```z\nx == {1, 2}\n```\n")
    editor.open("broken.zr", "x == {1,\n")
    editor.has(select(2, editor.ask("formatting")), "syntax errors")
  end },

  { "lints come in a pause, give way to an error, and come back", function()
    vim.fn.mkdir("linted")
    editor.write("linted/zrule.json", '{"sources": ["*.zr"], "check": {"lint": true}}')
    editor.open("linted/spare.zr", "[SPARE]\n")
    editor.await({ "1:2 unused-definition" })
    vim.api.nvim_buf_set_lines(0, 1, 1, true, { "missing = 1" })
    editor.await({ "2:1 undeclared" })
    vim.api.nvim_buf_set_lines(0, 1, 2, true, { "[OTHER]" })
    editor.await({ "1:2 unused-definition", "2:2 unused-definition" })
    vim.api.nvim_buf_set_lines(0, 2, 2, true, { "SPARE cross OTHER = {}" })
    editor.await({})
    vim.cmd("bwipeout!")
  end },

  { "a child section sees the unsaved text of its parent", function()
    editor.write("base.zr", "section base\nlimit == 3\n")
    editor.open("child.zr", "section child parents base\nmore == limit + 1\n")
    editor.has(editor.ask("definition", "parents ba^se").uri, "base.zr")
    editor.open("base.zr")
    vim.api.nvim_buf_set_lines(0, 1, 2, true, { "bound == 3" })
    editor.await({ "2:9 undeclared" }, "child.zr")
  end },

  { "a file of a project is checked after the earlier sources", function()
    vim.fn.mkdir("project")
    editor.write("project/zrule.json", '{"sources": ["a.zr", "b.zr"]}')
    editor.write("project/a.zr", "[ITEM]\n")
    editor.open("project/b.zr", "all == ITEM\nnone == OTHER\n")
    editor.await({ "2:9 undeclared" })
  end },

  { "the syntax file knows keywords, symbols and comments", function()
    editor.open("colours.zr", "schema S -- a note\n  x : nat -+> int\nwhere\n  forall `end` : x @ true\nend\n")
    for pattern, group in pairs({ ["^schema"] = "zruleParagraph", ["a ^note"] = "zruleComment", ["^-+>"] = "zruleOperator",
                                  ["^forall"] = "zruleKeyword", ["`^end"] = "zruleQuoted", ["^nat"] = "zruleToolkit" }) do
      editor.go(pattern)
      editor.same(vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), 1), "name"), group)
    end
  end },
}
