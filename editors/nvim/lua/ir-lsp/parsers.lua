-- Our tree-sitter parsers. They have names of their own, so another `mlir` or `llvm` parser and
-- its queries are never overwritten or mixed with ours.
local languages = require('ir-lsp.languages')

local M = {}

---@param filetype string
---@return string
function M.name(filetype)
  return 'irlsp_' .. languages.by_filetype[filetype].grammar
end

---@param parser string
---@return boolean
function M.is_installed(parser)
  return #vim.api.nvim_get_runtime_file('parser/' .. parser .. '.*', false) > 0
end

---The user's own parser for a file type, if it takes precedence over ours.
---@param filetype string
---@return string?
function M.other(filetype)
  local parser = vim.treesitter.language.get_lang(filetype)
  if parser and parser ~= M.name(filetype) and not vim.g.ir_lsp_prefer_own_parsers and M.is_installed(parser) then
    return parser
  end
end

---Makes our parser the file type's, if it is installed and the user has no other.
---@param filetype string
---@return boolean
function M.claim(filetype)
  if M.other(filetype) or not M.is_installed(M.name(filetype)) then
    return false
  end
  vim.treesitter.language.register(M.name(filetype), filetype)
  return true
end

return M
