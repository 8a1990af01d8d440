-- Lit tests: their lenses and folds, and the commands that have the server run them.
local server = require('ir-lsp.server')

local M = {}

local RUN = 'ir-lsp.lit.run'
local SHOW_OUTPUT = 'ir-lsp.lit.showOutput'
local GENERATE_CHECKS = 'ir-lsp.lit.generateChecks'
local STOP = 'ir-lsp.lit.stop'
local LINES_TO_FIRST_RUN = 200

---@class ir_lsp.TestOutcome
---@field succeeded boolean
---@field message? string
---@field output? string
---@field log? string

---@param uri string
local function open_beside(uri)
  local buffer = vim.uri_to_bufnr(uri)
  vim.cmd.checktime(buffer)
  if vim.fn.win_gotoid(vim.fn.bufwinid(buffer)) == 0 then
    vim.cmd('vertical sbuffer ' .. buffer)
  end
end

---@param command string
---@param outcome ir_lsp.TestOutcome
local function show(command, outcome)
  if outcome.message then
    vim.notify('ir-lsp: ' .. outcome.message, outcome.succeeded and vim.log.levels.INFO or vim.log.levels.WARN)
  else
    vim.api.nvim_echo({}, false, {})
  end
  if command == SHOW_OUTPUT and outcome.output then
    open_beside(outcome.output)
  end
end

---@param buffer integer
---@return vim.lsp.Client?
local function client_or_warn(buffer)
  local client = server.client(buffer)
  if not client then
    vim.notify('ir-lsp: no server is attached to this buffer. See :checkhealth ir-lsp', vim.log.levels.WARN)
  end
  return client
end

---@param command string
---@param target table the command's argument
---@param buffer integer
local function execute(command, target, buffer)
  local client = client_or_warn(buffer)
  if not client then
    return
  end
  if command == RUN then -- lit reads the test from the disk
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd('silent! update')
    end)
  end
  vim.api.nvim_echo({ { 'ir-lsp: running the test; :IrTestStop stops it' } }, false, {})
  local params = { command = command, arguments = { vim.tbl_extend('force', target, { quiet = true }) } }
  client:request('workspace/executeCommand', params, function(failure, outcome)
    vim.cmd.redraw()
    if failure then
      vim.notify('ir-lsp: ' .. failure.message, vim.log.levels.ERROR)
      return
    end
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.b[buffer].ir_lsp_test_log = outcome.log
    end
    show(command, outcome)
  end, buffer)
end

---For the server's lenses and code actions.
---@param command lsp.Command
---@param context { bufnr: integer }
function M.execute(command, context)
  execute(command.command, assert(command.arguments)[1] --[[@as table]], context.bufnr)
end

---@param command string
local function execute_at_cursor(command)
  local buffer = vim.api.nvim_get_current_buf()
  local client = client_or_warn(buffer)
  if client then
    execute(command, vim.lsp.util.make_position_params(0, client.offset_encoding), buffer)
  end
end

---@param only_this_line boolean
function M.run(only_this_line)
  if only_this_line then
    execute_at_cursor(RUN)
  else
    execute(RUN, { textDocument = vim.lsp.util.make_text_document_params(0) }, vim.api.nvim_get_current_buf())
  end
end

---@param log boolean that of the last failure, and not what FileCheck reads
function M.show_output(log)
  if not log then
    execute_at_cursor(SHOW_OUTPUT)
  elseif vim.b.ir_lsp_test_log then
    open_beside(vim.b.ir_lsp_test_log)
  else
    server.inform('the last run of this test has left no log')
  end
end

function M.generate_checks()
  execute_at_cursor(GENERATE_CHECKS)
end

function M.stop()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'ir_lsp' })) do
    client:request('workspace/executeCommand', { command = STOP }, function() end)
  end
end

---@param buffer integer
---@return boolean
local function has_run_line(buffer)
  return vim.iter(vim.api.nvim_buf_get_lines(buffer, 0, LINES_TO_FIRST_RUN, false)):any(function(line)
    return line:find('RUN:', 1, true) ~= nil
  end)
end

-- Only the server knows which comments are check lines.
---@param buffer integer
local function fold_checks(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    if vim.wo[window].foldexpr == 'v:lua.vim.treesitter.foldexpr()' then
      vim.wo[window][0].foldexpr = 'v:lua.vim.lsp.foldexpr()'
    end
  end
end

---@param buffer integer
---@param is_new boolean whether it has just become a test
local function show_lenses(buffer, is_new)
  if vim.g.ir_lsp_lenses == false then
    return
  elseif not vim.lsp.codelens.enable then
    ---@diagnostic disable-next-line: deprecated (Neovim 0.11 has no other way)
    vim.lsp.codelens.refresh({ bufnr = buffer })
  elseif is_new then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
end

---Gives a buffer its lenses and folds, once it has a RUN line.
---@param buffer integer
function M.notice(buffer)
  local is_new = not vim.b[buffer].ir_lsp_is_test
  if not server.client(buffer) or (is_new and not has_run_line(buffer)) then
    return
  end
  vim.b[buffer].ir_lsp_is_test = true
  if is_new then
    fold_checks(buffer)
  end
  show_lenses(buffer, is_new)
end

return M
