local editor = ...
local count = 0

-- In the text, `§` stands for the name that is renamed, which is `x` at first. Any other `x` must stay.
local function renames(text, pattern, extension)
  count = count + 1
  vim.fn.mkdir("case" .. count)
  editor.open("case" .. count .. "/spec" .. (extension or ".zr"), (text:gsub("§", "x")))
  editor.same(editor.rename(pattern, "new_name"), nil)
  editor.same(editor.text(), (text:gsub("§", extension == ".tex" and "new\\_name" or "new_name")))
  vim.cmd("bwipeout!")
end

local function refuses(text, pattern, name, reason)
  count = count + 1
  vim.fn.mkdir("case" .. count)
  editor.open("case" .. count .. "/spec.zr", text)
  editor.has(editor.rename(pattern, name), reason)
  editor.same(editor.text(), text)
  vim.cmd("bwipeout!")
end

return {
  { "a component is renamed with its strokes, and a variable that hides it is not", function()
    renames("S == [§ : nat]\nOp == [Delta S; x? : nat | §' = § + x? and (exists x : nat @ x > 0)]\nKeep == [Delta S | unchanged §]\n", "[^x :")
    renames("Op == [§, §' : nat | §' > §]\n", "| ^x'")
  end },

  { "what the schema calculus joins is renamed together", function()
    renames("A == [§ : nat]\nB == [§ : nat | § > 0]\nOther == [x : nat]\nC == (A and B) hide (§)\n", "A == [^x")
    renames("A == [§ : nat]\ntheorem t: forall § : nat @ A and theta A in A\n", "A == [^x")
    renames("A == [§! : nat]\nB == [§? : nat]\nC == A pipe B\n", "A == [^x")
    renames("A == [§ : nat]\nB == [A[y / §] | y > 0]\n", "A == [^x")
    renames("A == [y : nat]\nB == [A[§ / y] | § > 0]\n", "| ^x")
  end },

  { "a field is renamed with its selections and displays", function()
    renames("P == [§, y : nat]\nQ == [x : nat]\naxdef\n  p : P; q : Q\nwhere\n  p.§ = q.x and p = {| § == 1, y == 2 |}\nend\n", "p.^x")
  end },

  { "a schema is renamed after Delta and Xi, and in directives", function()
    renames("§ == [n : nat]\nOp == [Delta §; Xi §; §' | theta § = theta §']\n", "Delta ^x")
    renames("§ == [n, n' : nat]\nrequire § total\nallow §/guard bounded\n", "^x ==")
  end },

  { "so are sets, constructors and generic parameters, and in LaTeX too", function()
    renames("T ::= leaf | § <<T>>\none == (§(leaf))\n", "| ^x")
    renames("Pair[§] == § cross §\nx == 1\n", "[^x]")
    renames("The prose has x.\n\\begin{zed} [§] \\end{zed}\n\\begin{axdef} all : \\power § \\where all = § \\end{axdef}\n", "[^x]", ".tex")
  end },

  { "a theorem is renamed in hints and allowances, and a constant of its name is not", function()
    renames("x == 1\ntheorem §: x > 0\ntheorem t: x > -1\npragma prove t/theorem by §\nallow §/theorem bounded\n", "by ^x")
    renames("theorem t: 1 > 0\ntheorem §: 2 > 0\npragma prove §/theorem by t\n", "theorem ^x")
    renames("%% zrule: theorem §\n\\begin{zed} 1 > 0 \\end{zed}\n%% zrule: allow §/theorem bounded\n", "theorem ^x", ".tex")
    renames("\\begin{theorem}{§} \\vdash? 1 > 0 \\end{theorem}\n%% zrule: allow §/theorem bounded\n", "{^x}", ".tex")
    refuses("theorem x: 1 > 0\ntheorem y: 2 > 0\n", "theorem ^x", "y", "merged")
    refuses("theorem x: 1 > 0\ntheorem x: 0 > 1\nallow x-2/theorem refuted\n", "theorem ^x", "y", "several theorems")
  end },

  { "a state keeps its initial state, which only a name gives it", function()
    renames("§ == [n : nat]\nInit§ == [§ | n = 0]\nStart == Init§\n", "^x ==")
    renames("§ == [n : nat]\n§Init == [§' | n' = 0]\n", "^x ==")
    renames("§ == [n : nat]\nInit == [§ | n = 0]\n", "^x ==")
    refuses("S == [n : nat]\nInitS == [S | n < 0]\n", "^InitS", "Start", "no longer be an initial state")
    refuses("S == [n : nat]\nInit == [S | n < 0]\n", "^Init", "Start", "no longer be an initial state")
    refuses("S == [n : nat]\nStart == [S | n < 0]\n", "^Start", "InitS", "become an initial state")
  end },

  { "a capture, a merge or a clash is refused", function()
    refuses("theorem t: forall x : nat @ exists y : nat @ x < y\n", "forall ^x", "y", "captured")
    refuses("limit == 3\nS == [x : nat | x < limit]\n", "[^x", "limit", "captured")
    refuses("A == [x : nat]\nB == [y : nat]\nC == A and B\n", "[^x", "y", "merged")
    refuses("A == [x : nat]\ntheorem t: forall A @ exists y : nat @ A\n", "[^x", "y", "captured")
    refuses("x == 1\ny == 2\n", "^x", "y", "would make an error")
  end },

  { "so is a name of the toolkit, a bad name, and a file with an error", function()
    refuses("s == dom {1 |-> 2}\n", "^dom", "keys", "toolkit")
    refuses("x == 1\n", "^x", "a b", "a name is a letter")
    refuses("x == 1\ny == x +\n", "^x ==", "z", "mend the error")
  end },

  { "a rename reaches a child section that is not open, and its captures count", function()
    vim.fn.mkdir("family")
    editor.write("family/child.tex", "\\begin{zsection} \\SECTION child \\parents base \\end{zsection}\r\n" ..
      "\\begin{zed} all == \\{ n : \\nat | n < limit \\} \\end{zed}\r\n")
    editor.write("family/stranger.zr", "limit == 4\n")
    editor.open("family/base.zr", "section base\nlimit == 3\n")
    editor.has(editor.rename("^limit", "n"), "child.tex:2")
    editor.same(editor.rename("^limit", "upper_bound"), nil)
    editor.has(editor.text("family/child.tex"), "n < upper\\_bound")
    editor.same(vim.fn.bufnr("family/stranger.zr"), -1)
  end },
}
