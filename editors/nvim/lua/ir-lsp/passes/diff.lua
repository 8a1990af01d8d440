-- The texts before and after a pass, as read-only buffers that the server analyses too.
local languages = require('ir-lsp.languages')
local logs = require('ir-lsp.passes.log')

local M = {}

---@class ir_lsp.PassPlace
---@field snapshot? integer
---@field logLine? integer
---@field function? string
---@field side? 'before'|'after'
---@field revision? string

local made = 0

-- CTRL-] refuses a name that is no file, unless something claims to read it.
vim.api.nvim_create_autocmd('BufReadCmd', {
  group = vim.api.nvim_create_augroup('ir-lsp.passes.diff', {}),
  pattern = 'ir-lsp-pass://*',
  callback = function() end,
})

---@param language string
---@return string?
local function filetype_of(language)
  return vim.iter(languages.filetypes()):find(function(filetype)
    return languages.by_filetype[filetype].id == language
  end)
end

---The buffer's `b:ir_lsp_pass` is its ir_lsp.PassPlace.
---@param log ir_lsp.Log
---@param diff ir_lsp.PassDiff
---@param side 'before'|'after'
---@return integer
local function new_buffer(log, diff, side)
  local buffer = vim.api.nvim_create_buf(false, true)
  made = made + 1
  local folder = log.uri:gsub('^[^:]*', 'ir-lsp-pass')
  vim.api.nvim_buf_set_name(buffer, ('%s/%d-%s-%d'):format(folder, diff.pass.snapshot + 1, side, made))
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(diff[side]:gsub('\n$', ''), '\n', { plain = true }))
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].modifiable = false
  vim.b[buffer].ir_lsp_pass =
    { snapshot = diff.pass.snapshot, ['function'] = diff['function'], side = side, revision = diff.revision }
  return buffer
end

---@param window integer
---@param log ir_lsp.Log
---@param diff ir_lsp.PassDiff
---@param side 'before'|'after'
---@return integer buffer
function M.show(window, log, diff, side)
  local buffer = new_buffer(log, diff, side)
  local pass = diff.pass
  local title = side == 'before' and 'Before ' .. logs.title(pass)
    or ('After %s (%s)%s'):format(pass.pass, logs.size(pass), pass.note and ': ' .. pass.note or '')
  vim.api.nvim_win_call(window, function()
    vim.cmd.diffoff()
    vim.api.nvim_win_set_buf(window, buffer)
    vim.bo[buffer].filetype = filetype_of(diff.language) or ''
    vim.cmd.diffthis()
    vim.wo[window][0].winbar = vim.fn.strtrans(title):gsub('%%', '%%%%') .. '%<'
  end)
  -- That text is spliced together, and its numbers may be out of order.
  vim.diagnostic.enable(side == 'after', { bufnr = buffer })
  local client = logs.client(log)
  if client then
    vim.lsp.buf_attach_client(buffer, client.id)
  end
  return buffer
end

return M
