-- Indentation, words and pairs. They go by the lines alone, so they work in unfinished text and in
-- buffers that are too large for tree-sitter.
local M = {}

---@class ir_lsp.Typing
---@field name_characters string for 'iskeyword'
---@field comment? string a pattern for the rest of a line
---@field label? string a pattern for a line that starts a block
---@field indent? 'spaces'|'tabs' as the compiler prints it; nil if nesting does not show
---@field has_angle_pairs? boolean

---@type table<string, ir_lsp.Typing>
local TYPING = {
  mlir = { name_characters = '%,@-@,#,!,$,.,-,94', comment = '//.*', label = '^%^.*:$', indent = 'spaces' },
  llvm = {
    name_characters = '%,@-@,#,!,$,.,-',
    comment = ';.*',
    label = '^%S+:$',
    indent = 'spaces',
    has_angle_pairs = true,
  },
  spvasm = { name_characters = '%,.,-' },
  ['cinderx-hir'] = { name_characters = '.', indent = 'spaces', has_angle_pairs = true },
  ['slang-ir'] = { name_characters = '%,.', label = '^block%s', indent = 'tabs' },
}

-- How far up a statement's first line is looked for.
local LINES_SEARCHED = 100

---A line without its strings, its comment and the blanks around it.
---@param number integer
---@return string
local function code_of(number)
  local line = vim.fn.getline(number):gsub('".-"', '""')
  local comment = TYPING[vim.bo.filetype].comment
  return vim.trim(comment and line:gsub(comment, '') or line)
end

---@param code string
---@return boolean
local function is_label(code)
  local label = TYPING[vim.bo.filetype].label
  return label ~= nil and code:find(label) ~= nil
end

---The last line above that is more than a comment, or 0.
---@param number integer
---@return integer
local function previous_code(number)
  local first = number - LINES_SEARCHED
  repeat
    number = vim.fn.prevnonblank(number - 1)
  until number <= math.max(first, 0) or code_of(number) ~= ''
  return number
end

---The line that opens the parentheses and square brackets which a line closes.
---@param number integer
---@return integer
local function start_of_statement(number)
  local unopened = 0
  for line = number, math.max(number - LINES_SEARCHED, 1), -1 do
    local code = code_of(line)
    unopened = unopened + #code:gsub('[^%)%]]', '') - #code:gsub('[^%(%[]', '')
    if unopened <= 0 then
      return line
    end
  end
  return number
end

---For 'indentexpr'.
---@return integer
function M.indent()
  local code = code_of(vim.v.lnum)
  -- A colon in a statement must not undo how the user has aligned it.
  if vim.fn.mode() == 'i' and code:find(':$') and not is_label(code) then
    return -1
  end
  local previous = previous_code(vim.v.lnum)
  if previous == 0 then
    return 0
  end
  local start = start_of_statement(previous)
  local indent = vim.fn.indent(start)
  if code_of(previous):find('[{%[%(]$') or is_label(code_of(start)) then
    indent = indent + vim.fn.shiftwidth()
  end
  if code:find('^[}%]%)]') or is_label(code) then
    indent = indent - vim.fn.shiftwidth()
  end
  return math.max(indent, 0)
end

---@param style 'spaces'|'tabs'
local function set_indentation(style)
  if vim.g.ir_lsp_compiler_style ~= false then
    vim.bo.expandtab = style == 'spaces'
    vim.bo.shiftwidth = style == 'spaces' and 2 or 0
    vim.bo.softtabstop = -1
  end
  vim.bo.indentexpr = "v:lua.require'ir-lsp.typing'.indent()"
  vim.bo.indentkeys = '0},0],0),<:>,0=block ,o,O,!^F'
end

---Sets the options of the current buffer.
function M.set_up()
  local typing = TYPING[vim.bo.filetype]
  vim.opt_local.iskeyword:append(vim.split(typing.name_characters, ','))
  if typing.has_angle_pairs then
    vim.opt_local.matchpairs:append('<:>')
  elseif vim.bo.filetype == 'mlir' then
    -- Only matchit can pass over `->`, `>=` and `<=`.
    vim.b.match_words = [[<=\@!:-\@1<!>=\@!]]
  end
  if typing.indent and vim.bo.indentexpr == '' then
    set_indentation(typing.indent)
  end
  local undo = 'setlocal iskeyword< matchpairs< indentexpr< indentkeys< expandtab< shiftwidth< softtabstop<'
  vim.b.undo_ftplugin = ('%s | unlet! b:match_words | %s'):format(undo, vim.b.undo_ftplugin or '')
end

return M
