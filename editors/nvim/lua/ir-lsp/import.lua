-- Runs `ir-lsp dialect import` on a whole project.
local M = {}

---@class ir_lsp.ImportOutdated
---@field folder string
---@field source string

---@param folder string
---@return string[]
local function command_line(folder)
  local config = vim.lsp.config.ir_lsp or {}
  local program = type(config.cmd) == 'table' and config.cmd[1] or 'ir-lsp'
  local command = { program, 'dialect', 'import', folder }
  local toolchain = vim.tbl_get(config, 'settings', 'ir-lsp', 'toolchain')
  if toolchain and toolchain ~= '' then
    vim.list_extend(command, { '--toolchain', toolchain })
  end
  return command
end

---@param report string
local function show_report(report)
  local buffer = vim.api.nvim_create_buf(false, true)
  local lines = vim.split(vim.trim(report), '\r?\n')
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].bufhidden = 'wipe'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, desc = 'Close the report' })
  vim.api.nvim_open_win(buffer, false, { split = 'below', win = -1, height = math.min(#lines, 12) })
end

---@param argument string the project's folder, or '' for that of the current buffer
function M.run(argument)
  local folder = argument ~= '' and vim.fs.abspath(argument)
    or vim.fs.root(0, { '.ir-lsp.json', '.git' })
    or vim.fn.getcwd()
  local messages = ''
  ---@param text string?
  local function on_stderr(_, text)
    messages = messages .. (text or '')
    local step = text and text:match('.*(%[%d+/%d+%])')
    if step then
      vim.schedule(function()
        vim.api.nvim_echo({ { 'ir-lsp: importing ' .. step } }, false, {})
      end)
    end
  end
  ---@param result vim.SystemCompleted
  local function on_exit(result)
    if result.code == 0 and result.signal == 0 then
      show_report(result.stdout or '')
      vim.notify('ir-lsp: imported the dialects')
    else
      local cause = messages:gsub('%[%d+/%d+%][^\n]*\n', '')
      vim.notify(vim.trim('ir-lsp: the import failed\n' .. cause .. (result.stdout or '')), vim.log.levels.ERROR)
    end
  end
  local started, failure = pcall(vim.system, command_line(folder), { stderr = on_stderr }, vim.schedule_wrap(on_exit))
  if not started then
    vim.notify('ir-lsp: the import could not start: ' .. tostring(failure), vim.log.levels.ERROR)
  end
end

---A prompt would take the keys that the user is typing, so the offer is a message.
---@param outdated ir_lsp.ImportOutdated
function M.offer_refresh(outdated)
  local name = vim.fs.basename(outdated.source)
  vim.notify(('ir-lsp: %s has changed since its import. Run :IrImport'):format(name), vim.log.levels.WARN)
end

return M
