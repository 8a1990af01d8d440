-- The buffer that lists a log's passes by function.
local logs = require('ir-lsp.passes.log')

local M = {}

local HELP = '<Tab> next  <CR> open  u unchanged  # numbers  e error  r reload  q quit'
local namespace = vim.api.nvim_create_namespace('ir-lsp.passes')

---@class ir_lsp.PassGroup
---@field label string
---@field function? string
---@field changes integer
---@field passes? ir_lsp.Pass[] while it is open
---@field next? integer the first snapshot that is not listed yet

---@class ir_lsp.PassRow
---@field group ir_lsp.PassGroup
---@field pass? ir_lsp.Pass
---@field more? boolean

---@class ir_lsp.PassList
---@field buffer integer
---@field log ir_lsp.Log
---@field shows_unchanged boolean
---@field groups ir_lsp.PassGroup[]
---@field rows table<integer, ir_lsp.PassRow> by line

---@param log ir_lsp.Log
---@return ir_lsp.PassList
function M.new(log)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].filetype = 'ir-lsp-passes'
  return { buffer = buffer, log = log, shows_unchanged = false, groups = {}, rows = {} }
end

---@param pass ir_lsp.Pass
---@param group ir_lsp.PassGroup
---@return string
local function pass_line(pass, group)
  local is_own = (pass.scope or pass['function']) == group['function']
  return ('  %-10s %s%s'):format(logs.size(pass), is_own and pass.pass or logs.title(pass), pass.note and ' (!)' or '')
end

---@param list ir_lsp.PassList
local function draw(list)
  if not vim.api.nvim_buf_is_valid(list.buffer) then
    return
  end
  local lines, highlights = { list.log.name, HELP }, { 'Title', 'Comment' }
  list.rows = {}
  local function add(line, row, highlight)
    table.insert(lines, line)
    list.rows[#lines], highlights[#lines] = row, highlight
  end
  for _, group in ipairs(list.groups) do
    add(('%s %s (%d)'):format(group.passes and '▾' or '▸', group.label, group.changes), { group = group }, 'Directory')
    for _, pass in ipairs(group.passes or {}) do
      add(pass_line(pass, group), { group = group, pass = pass }, pass.change ~= 'code' and 'Comment' or nil)
    end
    if group.next then
      add('  More…', { group = group, more = true }, 'MoreMsg')
    end
  end
  vim.api.nvim_buf_clear_namespace(list.buffer, namespace, 0, -1)
  vim.bo[list.buffer].modifiable = true
  vim.api.nvim_buf_set_lines(list.buffer, 0, -1, false, vim.tbl_map(vim.fn.strtrans, lines))
  vim.bo[list.buffer].modifiable = false
  for line, highlight in pairs(highlights) do
    vim.api.nvim_buf_set_extmark(list.buffer, namespace, line - 1, 0, { line_hl_group = highlight })
  end
end

---Lists a group's passes, or its next page of them.
---@param list ir_lsp.PassList
---@param group ir_lsp.PassGroup
---@param on_listed? fun()
function M.expand(list, group, on_listed)
  local from = group.next
  local params = { ['function'] = group['function'], changed = not list.shows_unchanged, from = from }
  logs.request(list.log, 'ir/passes', params, function(page)
    if group.next == from then
      group.passes = vim.list_extend(from and group.passes or {}, page.passes)
      group.next = page.next
      draw(list)
    end
    if on_listed then
      on_listed()
    end
  end)
end

---@param list ir_lsp.PassList
---@param group ir_lsp.PassGroup
function M.collapse(list, group)
  group.passes, group.next = nil, nil
  draw(list)
end

---Groups that were open stay so.
---@param list ir_lsp.PassList
---@param summary ir_lsp.LogSummary
function M.fill(list, summary)
  local was_open = {}
  for _, group in ipairs(list.groups) do
    was_open[group['function'] or 0] = group.passes ~= nil
  end
  list.groups = { { label = 'All passes', changes = summary.changes } }
  for _, each in ipairs(summary.functions) do
    if list.shows_unchanged or each.changes > 0 then
      table.insert(list.groups, { label = each.readableName or each.name, ['function'] = each.name, changes = each.changes })
    end
  end
  draw(list)
  for _, group in ipairs(list.groups) do
    if was_open[group['function'] or 0] then
      M.expand(list, group)
    end
  end
end

---Puts the list's cursor on a pass, if it is listed.
---@param list ir_lsp.PassList
---@param snapshot integer
---@param name? string
function M.select(list, snapshot, name)
  local group = vim.iter(list.groups):find(function(each)
    return each['function'] == name
  end)
  if group and (not group.passes or (group.next and group.next <= snapshot)) then
    M.expand(list, group, function()
      M.select(list, snapshot, name)
    end)
    return
  end
  for line, row in pairs(list.rows) do
    if row.group == group and row.pass and row.pass.snapshot == snapshot then
      for _, window in ipairs(vim.fn.win_findbuf(list.buffer)) do
        vim.api.nvim_win_set_cursor(window, { line, 0 })
      end
    end
  end
end

return M
