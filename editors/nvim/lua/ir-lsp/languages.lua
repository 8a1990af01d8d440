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

local LOG_BYTES_SEARCHED = 1024 * 1024
local LOG_LINES_AT_ONCE = 500
local PLAIN_FILETYPES = { [''] = true, text = true, log = true, conf = true }

-- The starts of lines by which the server's language_of_log knows a log.
local LOG_SIGNS = {
  mlir = { '^// %-%-%-%-%-// IR Dump ', '^// %*%*%* IR Dump ' },
  llvm = { '^[;#]? ?%*%*%* IR Dump ', "^; ModuleID = '" },
  spvasm = { '^; IR before pass ', '^; IR after last pass' },
  ['cinderx-hir'] = { '^JIT:.* %-%- %a* ?HIR for ' },
  ['slang-ir'] = { '^### LOWER%-TO%-IR:$', '^### AFTER .*:$', '^### BEFORE .*:$' },
}

---@param line string
---@return string?
local function filetype_of_log_line(line)
  if not line:find('^[/;#*J\27]') then
    return nil
  end
  line = line:gsub('\27%[[%d;]*m', '')
  for filetype, patterns in pairs(LOG_SIGNS) do
    for _, pattern in ipairs(patterns) do
      if line:find(pattern) then
        return filetype
      end
    end
  end
end

---Gives a compiler's log the filetype of its IR, if it has none but plain text.
---@param buffer integer
function M.recognise_log(buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) or not PLAIN_FILETYPES[vim.bo[buffer].filetype] then
    return
  end
  for first = 0, vim.api.nvim_buf_line_count(buffer) - 1, LOG_LINES_AT_ONCE do
    if vim.api.nvim_buf_get_offset(buffer, first) > LOG_BYTES_SEARCHED then
      return
    end
    for _, line in ipairs(vim.api.nvim_buf_get_lines(buffer, first, first + LOG_LINES_AT_ONCE, false)) do
      local filetype = filetype_of_log_line(line)
      if filetype then
        vim.api.nvim_buf_call(buffer, function()
          vim.bo.filetype = filetype
        end)
        return
      end
    end
  end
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
