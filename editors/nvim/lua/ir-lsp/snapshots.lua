-- Diffs two snapshots of a pass log in a tab page of their own.
local server = require('ir-lsp.server')

local M = {}

---A function is indented inside a module, and not in a snapshot of its own.
---@param log integer
---@param range lsp.Range
---@return string[]
local function dedented_lines(log, range)
  local lines = vim.api.nvim_buf_get_lines(log, range.start.line, server.end_line(range), false)
  while lines[#lines] == '' do
    table.remove(lines)
  end
  local indent = '^' .. (lines[1] or ''):match('^ *')
  return vim.tbl_map(function(line)
    return (line:gsub(indent, ''))
  end, lines)
end

---@param log integer
---@param title string
---@param range lsp.Range
local function show_in_current_window(log, title, range)
  local buffer = vim.api.nvim_get_current_buf()
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, dedented_lines(log, range))
  -- Neovim attaches no server to such a buffer.
  vim.bo[buffer].buftype = 'nofile'
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].buflisted = false
  vim.bo[buffer].swapfile = false
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].filetype = vim.bo[log].filetype
  vim.api.nvim_buf_set_name(buffer, ('ir-lsp://%d/%s'):format(buffer, title))
  vim.cmd.diffthis()
end

---A snapshot's range leaves out its header, which counts as part of it here.
---@param snapshots ir_lsp.Snapshot[]
---@param line integer from 0
---@return ir_lsp.Snapshot?
local function snapshot_at(snapshots, line)
  for _, snapshot in ipairs(snapshots) do
    if line < server.end_line(snapshot.range) then
      return snapshot
    end
  end
  return snapshots[#snapshots]
end

function M.diff()
  server.request('ir/snapshots', {}, function(snapshots, window, log)
    local current = snapshot_at(snapshots or {}, vim.api.nvim_win_get_cursor(window)[1] - 1)
    if not current then
      server.inform('this buffer is not a pass log')
      return
    elseif not current.previous then
      server.inform('no earlier snapshot shows the same IR as ' .. current.title)
      return
    end
    vim.cmd.tabnew()
    show_in_current_window(log, snapshots[current.previous + 1].title, current.previousRange)
    vim.cmd('rightbelow vnew')
    show_in_current_window(log, current.title, current.range)
  end)
end

return M
