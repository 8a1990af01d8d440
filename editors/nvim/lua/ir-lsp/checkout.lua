-- The source tree that this plugin lies in, and the places of what is built from it.
local M = {}

local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)))
M.root = vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(this_file), '../../../..'))

local data = vim.fn.stdpath('data') --[[@as string]]
local cache = vim.fn.stdpath('cache') --[[@as string]]
M.site = vim.fs.joinpath(data, 'site')
M.prefix = vim.fs.joinpath(data, 'ir-lsp')
M.server = vim.fs.joinpath(M.prefix, 'bin', vim.fn.has('win32') == 1 and 'ir-lsp.exe' or 'ir-lsp')
-- CMake ties a build folder to one source tree.
M.build_folder = vim.fs.joinpath(cache, 'ir-lsp', 'build-' .. vim.fn.sha256(M.root):sub(1, 8))

---A package installs the plugin without sources.
---@return boolean
function M.exists()
  return vim.uv.fs_stat(vim.fs.joinpath(M.root, 'grammar/mlir/grammar.js')) ~= nil
end

---The server on PATH, or else the one that is built from here.
---@return string
function M.default_server()
  return vim.fn.executable('ir-lsp') == 0 and M.exists() and M.server or 'ir-lsp'
end

---Plugin managers index only the help at the top of a repository.
function M.index_help()
  local help = vim.fs.joinpath(M.root, 'editors/nvim/doc')
  if vim.fn.filewritable(help) == 2 then
    vim.cmd.helptags(vim.fn.fnameescape(help))
  end
end

return M
