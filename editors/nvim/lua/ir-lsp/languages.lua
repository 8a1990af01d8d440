-- The five languages and how their files are recognised.
local M = {}

---@class ir_lsp.Language
---@field id string the server's name for it
---@field grammar string its folder under grammar/ and queries/
---@field comment? string

---@type table<string, ir_lsp.Language>
M.by_filetype = {
  mlir = { id = 'mlir', grammar = 'mlir', comment = '// %s' },
  llvm = { id = 'llvm', grammar = 'llvm', comment = '; %s' },
  spvasm = { id = 'spirv', grammar = 'spirv', comment = '; %s' },
  ['cinderx-hir'] = { id = 'cinderx-hir', grammar = 'hir' },
  ['slang-ir'] = { id = 'slang-ir', grammar = 'slang' },
}

---@return string[]
function M.filetypes()
  local filetypes = vim.tbl_keys(M.by_filetype)
  table.sort(filetypes)
  return filetypes
end

local LINES_SEARCHED = 200

-- Lex and LifeLines also use `.ll`. The first line that only one of the three could have decides.
local LL_SIGNS = {
  { 'llvm', { '^;', '^define%s', '^declare%s', '^target%s', '^source_filename', '^[%%@!$]%S+%s*=' } },
  { 'lex', { '^%%[%%{]', '^%%%a+', '^#include' } },
  { 'lifelines', { '^proc%s', '^func%s', '^global%s*%(' } },
}

---@param buffer integer?
---@return string
local function detect_ll(buffer)
  local lines = buffer and buffer > 0 and vim.api.nvim_buf_get_lines(buffer, 0, LINES_SEARCHED, false) or {}
  for _, line in ipairs(lines) do
    for _, signs in ipairs(LL_SIGNS) do
      for _, pattern in ipairs(signs[2]) do
        if line:find(pattern) then
          return signs[1]
        end
      end
    end
  end
  return 'llvm'
end

local MLIR_STARTS = { '^//', '^[#!"]', '^module%f[%W]', '^[%w_]+%.[%w_]' }

---FIRRTL also uses `.fir`, and SPICE `.cir`. The first line that is not blank decides.
---@param buffer integer?
---@return string?
local function detect_mlir(_, buffer)
  local lines = buffer and buffer > 0 and vim.api.nvim_buf_get_lines(buffer, 0, LINES_SEARCHED, false) or {}
  local first = vim.trim(table.concat(lines, '\n'))
  for _, pattern in ipairs(MLIR_STARTS) do
    if first == '' or first:find(pattern) then
      return 'mlir'
    end
  end
  return nil
end

function M.add_filetypes()
  ---@type vim.filetype.mapping
  local extensions = {
    mlir = 'mlir',
    ttir = 'mlir',
    ttgir = 'mlir',
    fir = detect_mlir,
    cir = detect_mlir,
    llir = 'llvm',
    ll = function(_, buffer)
      return detect_ll(buffer)
    end,
    spvasm = 'spvasm',
    hir = 'cinderx-hir',
    slangir = 'slang-ir',
  }
  for _, extension in ipairs(vim.tbl_keys(extensions)) do
    extensions[extension:upper()] = extensions[extension]
  end
  vim.filetype.add({ extension = extensions })
end

return M
