-- Starts `zrule lsp` for Z in the text notation, and for LaTeX and Markdown. It needs Neovim 0.7 or later.
vim.filetype.add({ extension = { zr = "zrule" } })

local clients = {}

vim.api.nvim_create_autocmd("FileType", {
  pattern = { "zrule", "tex", "markdown" },
  callback = function(event)
    local root = vim.fn.getcwd()
    if not (clients[root] and vim.lsp.get_client_by_id(clients[root])) then
      clients[root] = vim.lsp.start_client({ name = "zrule", cmd = { "zrule", "lsp" }, root_dir = root })
    end
    vim.lsp.buf_attach_client(event.buf, clients[root])
    vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
  end,
})
