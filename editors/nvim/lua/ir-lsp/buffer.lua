-- What a buffer of IR gets besides the server: comments, highlighting, folds and indentation.
local build = require('ir-lsp.build')
local checkout = require('ir-lsp.checkout')
local languages = require('ir-lsp.languages')
local parsers = require('ir-lsp.parsers')

local M = {}

-- Neovim parses a buffer as one tree, which makes typing slow in a larger one.
local DEFAULT_TREESITTER_MAX_BYTES = 2 * 1024 * 1024

---@param buffer integer
---@return boolean
local function is_small(buffer)
  local size = vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer))
  return size <= (vim.g.ir_lsp_treesitter_max_bytes or DEFAULT_TREESITTER_MAX_BYTES)
end

-- Offers folds, all open, unless the user has chosen a way to fold.
local function set_folds()
  if vim.wo.foldmethod == 'manual' then
    vim.wo[0][0].foldlevel = 99
    vim.wo[0][0].foldexpr = 'v:lua.vim.treesitter.foldexpr()'
    vim.wo[0][0].foldmethod = 'expr'
  end
end

---@return boolean
local function is_server_enabled()
  return not vim.lsp.is_enabled or vim.lsp.is_enabled('ir_lsp')
end

local function warn_if_server_is_missing()
  local cmd = vim.lsp.config.ir_lsp.cmd
  if type(cmd) ~= 'table' or (cmd[1] == checkout.server and build.is_building()) then
    return
  end
  if vim.fn.executable(cmd[1]) == 0 then
    vim.notify_once(('ir-lsp: %s was not found. See :checkhealth ir-lsp'):format(cmd[1]), vim.log.levels.WARN)
  end
end

---@param buffer integer
local function watch_for_run_lines(buffer)
  local group = vim.api.nvim_create_augroup('ir-lsp.lit', { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd({ 'LspAttach', 'InsertLeave', 'TextChanged' }, {
    group = group,
    buffer = buffer,
    callback = function()
      require('ir-lsp.lit').notice(buffer)
    end,
  })
end

---@param buffer integer the current one
function M.set_up(buffer)
  local filetype = vim.bo[buffer].filetype
  local language = languages.by_filetype[filetype]
  if not language then
    return
  end
  build.update()
  if language.comment and vim.bo[buffer].commentstring == '' then
    vim.bo[buffer].commentstring = language.comment
  end
  if is_small(buffer) and parsers.claim(filetype) then
    vim.treesitter.start(buffer)
    set_folds()
  end
  require('ir-lsp.typing').set_up()
  if is_server_enabled() then
    require('ir-lsp.unnamed').give_name(buffer)
    watch_for_run_lines(buffer)
    warn_if_server_is_missing()
  end
end

return M
