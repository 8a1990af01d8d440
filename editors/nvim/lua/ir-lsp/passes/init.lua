-- The pass explorer: a tab page with the list of a log's passes, and one pass's diff beside it.
local diffs = require('ir-lsp.passes.diff')
local lists = require('ir-lsp.passes.list')
local logs = require('ir-lsp.passes.log')
local server = require('ir-lsp.server')

local M = { cancel = logs.cancel }

local LIST_WIDTH = 40
local EVENT_VERBS = {
  ['first-seen'] = 'First seen at',
  introduced = 'Introduced by',
  changed = 'Changed by',
  moved = 'Moved by',
  replaced = 'Replaced by',
  kept = 'Kept by',
  removed = 'Removed by',
  ['last-seen'] = 'Last seen at',
}

---@class ir_lsp.Explorer
---@field log ir_lsp.Log
---@field tab? integer
---@field windows { before?: integer, after?: integer }
---@field list? ir_lsp.PassList
---@field shown? ir_lsp.PassPlace
---@field keeps_numbers boolean

---@type table<string, ir_lsp.Explorer> by the log's URI
local explorers = {}

---@param log ir_lsp.Log
---@return ir_lsp.Explorer
local function explorer_of(log)
  explorers[log.uri] = explorers[log.uri] or { windows = {}, keeps_numbers = false }
  explorers[log.uri].log = log
  return explorers[log.uri]
end

---The explorer that the current buffer is a part of.
---@return ir_lsp.Explorer?
local function current_explorer()
  return explorers[vim.b.ir_lsp_log]
end

---Goes to the explorer's tab page. Returns whether that is new.
---@param explorer ir_lsp.Explorer
---@return boolean
local function enter_tab(explorer)
  if explorer.tab and vim.api.nvim_tabpage_is_valid(explorer.tab) then
    vim.api.nvim_set_current_tabpage(explorer.tab)
    return false
  end
  vim.cmd.tabnew()
  vim.bo.bufhidden = 'wipe'
  explorer.tab, explorer.shown = vim.api.nvim_get_current_tabpage(), nil
  return true
end

---@param explorer ir_lsp.Explorer
---@return boolean?
local function has_list(explorer)
  return explorer.list and vim.api.nvim_buf_is_valid(explorer.list.buffer)
end

---@param explorer ir_lsp.Explorer
local function open_diff_windows(explorer)
  local windows = explorer.windows
  if enter_tab(explorer) then
    windows.before = vim.api.nvim_get_current_win()
  end
  for _, side in ipairs({ 'before', 'after' }) do
    if not (windows[side] and vim.api.nvim_win_is_valid(windows[side])) then
      local blank = vim.api.nvim_create_buf(false, true)
      vim.bo[blank].bufhidden = 'wipe'
      windows[side] = vim.api.nvim_open_win(blank, false, { split = 'right', win = -1 })
      for _, window in ipairs(has_list(explorer) and vim.fn.win_findbuf(explorer.list.buffer) or {}) do
        vim.api.nvim_win_set_width(window, math.min(LIST_WIDTH, math.floor(vim.o.columns / 4)))
      end
      vim.cmd.wincmd('=')
    end
  end
end

local map_keys ---@type fun(explorer: ir_lsp.Explorer, buffer: integer)

---@param explorer ir_lsp.Explorer
---@param place ir_lsp.PassPlace
---@param on_shown? fun(diff: ir_lsp.PassDiff)
local function show(explorer, place, on_shown)
  local params = vim.tbl_extend('force', place, { keepNumbers = explorer.keeps_numbers })
  logs.request(explorer.log, 'ir/passDiff', params, function(diff)
    open_diff_windows(explorer)
    for _, side in ipairs({ 'before', 'after' }) do
      map_keys(explorer, diffs.show(explorer.windows[side], explorer.log, diff, side))
    end
    local window = explorer.windows[diff.focus.side]
    vim.api.nvim_win_call(window, function()
      vim.fn.cursor(diff.focus.line + 1, 1)
      vim.cmd('normal! zv^')
    end)
    if place.logLine or vim.bo.filetype ~= 'ir-lsp-passes' then
      vim.api.nvim_set_current_win(window)
    end
    explorer.shown = { snapshot = diff.pass.snapshot, ['function'] = diff['function'] }
    if has_list(explorer) then
      lists.select(explorer.list, diff.pass.snapshot, diff['function'])
    end
    if on_shown then
      on_shown(diff)
    end
  end)
end

---In the list, a step starts from the cursor's row.
---@param explorer ir_lsp.Explorer
---@return ir_lsp.PassPlace
local function step_start(explorer)
  local row = has_list(explorer) and vim.api.nvim_get_current_buf() == explorer.list.buffer
    and explorer.list.rows[vim.fn.line('.')]
  if row then
    return { ['function'] = row.group['function'], snapshot = row.pass and row.pass.snapshot }
  end
  return explorer.shown or {}
end

---@param explorer ir_lsp.Explorer
---@param backward boolean
local function step(explorer, backward)
  local start = step_start(explorer)
  local from = start.snapshot and start.snapshot + (backward and -1 or 1)
  local params = { ['function'] = start['function'], changed = true, from = from, backward = backward, limit = 1 }
  logs.request(explorer.log, 'ir/passes', params, function(page)
    if from ~= -1 and page.passes[1] then
      show(explorer, { snapshot = page.passes[1].snapshot, ['function'] = start['function'] })
    else
      server.inform(backward and 'no earlier change' or 'no later change')
    end
  end)
end

---@param explorer ir_lsp.Explorer
local function show_first_error(explorer)
  logs.request(explorer.log, 'ir/firstError', {}, function(found)
    if not found then
      server.inform('no snapshot has an error')
      return
    end
    show(explorer, { snapshot = found.pass.snapshot, logLine = found.line }, function()
      server.inform(('first broken by %s: %s'):format(logs.title(found.pass), found.message))
    end)
  end)
end

---@param explorer ir_lsp.Explorer
local function toggle_numbers(explorer)
  explorer.keeps_numbers = not explorer.keeps_numbers
  if explorer.shown then
    show(explorer, explorer.shown)
  end
end

---@param explorer ir_lsp.Explorer
local function reload(explorer)
  logs.read(explorer.log, function(summary)
    lists.fill(explorer.list, summary)
  end)
end

---@param explorer ir_lsp.Explorer
local function open_row(explorer)
  local list = assert(explorer.list)
  local row = list.rows[vim.fn.line('.')]
  if row and row.pass then
    show(explorer, { snapshot = row.pass.snapshot, ['function'] = row.group['function'] })
  elseif row and row.group.passes and not row.more then
    lists.collapse(list, row.group)
  elseif row then
    lists.expand(list, row.group)
  end
end

---@param explorer ir_lsp.Explorer
local function toggle_unchanged(explorer)
  explorer.list.shows_unchanged = not explorer.list.shows_unchanged
  reload(explorer)
end

---@param buffer integer
---@param key string
---@param description string
---@param action function
---@param ... any its arguments
local function map(buffer, key, description, action, ...)
  local arguments = { ... }
  vim.keymap.set('n', key, function()
    action(unpack(arguments))
  end, { buffer = buffer, desc = description, nowait = true })
end

map_keys = function(explorer, buffer)
  vim.b[buffer].ir_lsp_log = explorer.log.uri
  map(buffer, '<Tab>', 'Next pass that changed code', step, explorer, false)
  map(buffer, '<S-Tab>', 'Previous pass that changed code', step, explorer, true)
  map(buffer, 'q', 'Close the explorer', vim.cmd.tabclose)
end

---@param explorer ir_lsp.Explorer
local function open_list(explorer)
  local is_new_tab = enter_tab(explorer)
  if has_list(explorer) then
    return
  end
  explorer.list = lists.new(explorer.log)
  local buffer = explorer.list.buffer
  if is_new_tab then
    vim.api.nvim_win_set_buf(0, buffer)
  else
    vim.api.nvim_open_win(buffer, true, { split = 'left', win = -1, width = LIST_WIDTH })
  end
  vim.cmd('setlocal nodiff nowrap nonumber norelativenumber nospell cursorline winfixwidth foldcolumn=0 winbar=')
  map_keys(explorer, buffer)
  map(buffer, '<CR>', 'Open the function or pass', open_row, explorer)
  map(buffer, 'u', 'Show or hide unchanged passes', toggle_unchanged, explorer)
  map(buffer, '#', 'Show or ignore renumbering', toggle_numbers, explorer)
  map(buffer, 'e', 'Go to the first broken snapshot', show_first_error, explorer)
  map(buffer, 'r', 'Read the log again', reload, explorer)
end

---Calls `action` with the explorer of the current buffer, once its log is read.
---@param action fun(explorer: ir_lsp.Explorer)
local function with_explorer(action)
  local explorer = current_explorer()
  if explorer then
    action(explorer)
    return
  end
  local log = logs.of_buffer(vim.api.nvim_get_current_buf())
  logs.read(log, function()
    action(explorer_of(log))
  end)
end

---@param path string a log, or '' for the current buffer's
function M.explore(path)
  local current = current_explorer()
  local log = path ~= '' and logs.of_file(vim.fn.expand(path))
    or current and current.log
    or logs.of_buffer(vim.api.nvim_get_current_buf())
  logs.read(log, function(summary)
    local explorer = explorer_of(log)
    open_list(explorer)
    lists.fill(explorer.list, summary)
  end)
end

function M.diff_at_cursor()
  local place = vim.b.ir_lsp_pass or { logLine = vim.fn.line('.') - 1 }
  with_explorer(function(explorer)
    show(explorer, place, function(diff)
      if diff.pass.note then
        server.inform(diff.pass.pass .. ': ' .. diff.pass.note)
      end
    end)
  end)
end

function M.first_broken()
  with_explorer(show_first_error)
end

---@param event ir_lsp.HistoryEvent
---@return string
local function describe(event)
  return ('%s %s%s'):format(EVENT_VERBS[event.kind], logs.title(event.pass), event.sure and '' or ' (unsure)')
end

---@param explorer ir_lsp.Explorer
---@param event ir_lsp.HistoryEvent
local function show_event(explorer, event)
  show(explorer, { snapshot = event.pass.snapshot, ['function'] = event['function'], logLine = event.logLine }, function()
    server.inform(describe(event))
  end)
end

---@param action fun(explorer: ir_lsp.Explorer, events: ir_lsp.HistoryEvent[])
local function with_history(action)
  local line, place = vim.fn.line('.') - 1, vim.b.ir_lsp_pass
  local params = place and vim.tbl_extend('force', place, { line = line }) or { logLine = line }
  if not place and current_explorer() then
    server.inform('there is no instruction on this line')
    return
  end
  with_explorer(function(explorer)
    logs.request(explorer.log, 'ir/history', params, function(events)
      if #events == 0 then
        server.inform('there is no instruction on this line')
      else
        action(explorer, events)
      end
    end)
  end)
end

function M.origin()
  with_history(function(explorer, events)
    local origin = vim.iter(events):find(function(event)
      return event.origin
    end) or events[1]
    show_event(explorer, vim.tbl_extend('force', origin, { kind = origin.kind == 'replaced' and 'introduced' or nil }))
  end)
end

function M.history()
  with_history(function(explorer, events)
    local function format_item(event)
      return vim.fn.strtrans(describe(event) .. ':  ' .. (event.text or ''))
    end
    vim.ui.select(events, { prompt = 'History of the instruction', format_item = format_item }, function(event)
      if event then
        show_event(explorer, event)
      end
    end)
  end)
end

return M
