-- Opens LLVM bitcode, SPIR-V binaries and MLIR bytecode as read-only text, through `ir-lsp disassemble`.
local M = {}

-- By a file's first four bytes.
---@type table<string, string>
local FILETYPES = {
  ['BC\192\222'] = 'llvm',
  ['\222\192\23\11'] = 'llvm',
  ['\3\2\35\7'] = 'spvasm',
  ['\7\35\2\3'] = 'spvasm',
  ['ML\239R'] = 'mlir',
}

local group = vim.api.nvim_create_augroup('ir-lsp.binary', {})

---@param path string
---@return string?
local function filetype_of(path)
  local file = io.open(path, 'rb')
  local start = file and file:read(4)
  if file then
    file:close()
  end
  return FILETYPES[start]
end

---@param name string
---@return any
local function setting(name)
  local config = assert(vim.lsp.config.ir_lsp)
  local value = vim.tbl_get(config, 'settings', 'ir-lsp', name)
  if value == nil then
    return vim.tbl_get(config, 'init_options', name)
  end
  return value
end

---@param path string
---@return string[]? lines
---@return string? problem
local function disassemble(path)
  if setting('trusted') == false then
    return nil, 'ir-lsp: no other program is run in an untrusted workspace, so ' .. path .. ' cannot be read'
  end
  local cmd = vim.lsp.config.ir_lsp.cmd
  local command = { type(cmd) == 'table' and cmd[1] or 'ir-lsp', 'disassemble' }
  -- A relative folder would be the workspace's.
  local toolchain = vim.fs.normalize(setting('toolchain') or '')
  if vim.fn.isabsolutepath(toolchain) == 1 then
    vim.list_extend(command, { '--toolchain', toolchain })
  end
  if vim.fn.executable(command[1]) == 0 then
    return nil, ('ir-lsp: %s was not found. See :checkhealth ir-lsp'):format(command[1])
  end
  local result = vim.system(vim.list_extend(command, { '--', path }), { text = true }):wait()
  if result.code ~= 0 then
    return nil, vim.trim(result.stderr)
  end
  return vim.split(result.stdout:gsub('\n$', ''), '\n', { plain = true })
end

---Even `:write!` must not put the text in the binary's place. Any other file may have it.
---@param buffer integer
---@param path string
local function guard_writes(buffer, path)
  vim.api.nvim_create_autocmd({ 'BufWriteCmd', 'FileWriteCmd', 'FileAppendCmd' }, {
    group = group,
    buffer = buffer,
    callback = function(event)
      if event.event ~= 'BufWriteCmd' or event.match == path or filetype_of(event.match) then
        vim.notify('ir-lsp: this is the text of a binary file. Write all of it under another name.', vim.log.levels.ERROR)
      else
        vim.fn.writefile(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), event.match)
      end
    end,
  })
end

---Runs after Neovim has read the file as if it were text, which some with these extensions are.
---@param buffer integer
function M.replace_text(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  local filetype = filetype_of(path)
  if not filetype then
    return
  end
  local lines, problem = disassemble(path)
  local options = vim.bo[buffer]
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  guard_writes(buffer, path)
  options.modifiable, options.readonly = true, false
  options.swapfile, options.undofile, options.undolevels = false, false, -1
  options.fileformat, options.fileencoding = 'unix', 'utf-8'
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines or { problem })
  options.modified, options.modifiable, options.readonly = false, false, true
  options.filetype = lines and filetype or ''
  if problem then
    vim.notify(problem, vim.log.levels.WARN)
  end
end

return M
