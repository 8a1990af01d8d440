-- Plugin managers load the top of a repository. This leads Neovim on to the plugin in editors/nvim.

if vim.g.loaded_ir_lsp or vim.fn.has('nvim-0.11') == 0 then
  return
end

local top = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))))
local plugin = vim.fs.joinpath(top, 'editors/nvim')
vim.opt.runtimepath:append(vim.fn.escape(plugin, ','))
dofile(vim.fs.joinpath(plugin, 'plugin/ir-lsp.lua'))

if not vim.uv.fs_stat(vim.fs.joinpath(plugin, 'doc/tags')) then
  require('ir-lsp.checkout').index_help()
end
