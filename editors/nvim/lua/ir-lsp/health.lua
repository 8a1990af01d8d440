-- :checkhealth ir-lsp
local build = require('ir-lsp.build')
local checkout = require('ir-lsp.checkout')
local languages = require('ir-lsp.languages')
local parsers = require('ir-lsp.parsers')

local M = {}

local VERSION_TIMEOUT_MS = 20000

local function check_server()
  vim.health.start('Server')
  local cmd = vim.lsp.config.ir_lsp.cmd
  if type(cmd) ~= 'table' then
    vim.health.info('The server is started by a function of yours.')
    return
  elseif vim.fn.executable(cmd[1]) == 0 and cmd[1] == checkout.server then
    vim.health.warn('The server is not built yet.', 'Open a file of IR, or run :IrBuild')
    return
  elseif vim.fn.executable(cmd[1]) == 0 then
    vim.health.error(cmd[1] .. ' was not found.', {
      'Install it: cmake -S . -B build && cmake --build build && sudo cmake --install build',
      "Or name it: vim.lsp.config('ir_lsp', { cmd = { '/path/to/ir-lsp' } })",
    })
    return
  end
  local result = vim.system({ cmd[1], '--version' }, { text = true }):wait(VERSION_TIMEOUT_MS)
  if result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), vim.fn.exepath(cmd[1])))
  else
    vim.health.error(('%s --version failed: %s'):format(cmd[1], result.stderr))
  end
end

---@param filetype string
local function check_parser(filetype)
  local name, other = parsers.name(filetype), parsers.other(filetype)
  if other then
    vim.health.info(('%s: left to your parser %s. See :help g:ir_lsp_prefer_own_parsers'):format(filetype, other))
    return
  elseif not parsers.is_installed(name) then
    vim.health.warn(('%s: the parser %s is not installed.'):format(filetype, name), 'Run :IrInstallParsers')
    return
  end
  for _, kind in ipairs({ 'highlights', 'folds' }) do
    local loaded, query = pcall(vim.treesitter.query.get, name, kind)
    if not loaded or not query then
      local cause = query or 'it is missing'
      vim.health.error(('%s: the %s query does not load: %s'):format(filetype, kind, cause), 'Run :IrInstallParsers')
      return
    end
  end
  vim.health.ok(('%s: %s'):format(filetype, name))
end

function M.check()
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('The plugin needs Neovim 0.11 or later.')
    return
  end
  if build.is_building() then
    vim.health.info('A build is running.')
  elseif build.problem then
    vim.health.error(build.problem)
  end
  check_server()
  vim.health.start('Tree-sitter parsers')
  for _, filetype in ipairs(languages.filetypes()) do
    check_parser(filetype)
  end
end

return M
