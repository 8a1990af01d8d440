-- Builds the parsers and the server from the checkout, in the background, and again after an update.
-- A build is a coroutine, which sleeps while a program runs and ends at its first error.
local checkout = require('ir-lsp.checkout')
local languages = require('ir-lsp.languages')
local parsers = require('ir-lsp.parsers')

local M = {}

local LOCK_POLL_MS = 500
local LOG_LINES_SHOWN = 12
local lock = vim.fs.joinpath(checkout.prefix, 'lock')

local is_building = false
local was_checked = false
---@type vim.SystemObj?
local running_program

---What stopped the last build.
---@type string?
M.problem = nil

---@return fun(...: any) resume continues the coroutine that calls this
local function resumer()
  local thread = coroutine.running()
  return vim.schedule_wrap(function(...)
    assert(coroutine.resume(thread, ...))
  end)
end

---@param command string[]
---@return vim.SystemCompleted
local function try(command)
  if vim.fn.executable(command[1]) == 0 then
    return { code = 127, signal = 0, stdout = '', stderr = command[1] .. ' was not found. Install it.' }
  end
  -- In a process group of its own, so that its compilers can be ended with it.
  running_program = vim.system(command, { text = true, detach = vim.fn.has('win32') == 0 }, resumer())
  local result = coroutine.yield()
  running_program = nil
  return result
end

---@param command string[]
local function run(command)
  local result = try(command)
  if result.code ~= 0 or result.signal ~= 0 then
    local lines = vim.split(vim.trim(result.stderr ~= '' and result.stderr or result.stdout or ''), '\n')
    error(table.concat(vim.list_slice(lines, math.max(1, #lines - LOG_LINES_SHOWN + 1)), '\n'), 0)
  end
end

---@param path string
---@return string?
local function first_line(path)
  return vim.fn.filereadable(path) == 1 and vim.fn.readfile(path, '', 1)[1] or nil
end

---@return integer? process
local function lock_holder()
  local process = tonumber(first_line(lock) or '')
  return process and vim.uv.kill(process, 0) == 0 and process or nil
end

---Waits for a build in another Neovim.
local function take_lock()
  vim.fn.mkdir(checkout.prefix, 'p')
  while lock_holder() and lock_holder() ~= vim.fn.getpid() do
    vim.defer_fn(resumer(), LOCK_POLL_MS)
    coroutine.yield()
  end
  vim.fn.writefile({ tostring(vim.fn.getpid()) }, lock)
end

local function release_lock()
  if lock_holder() == vim.fn.getpid() then
    os.remove(lock)
  end
end

local function abandon()
  if running_program and not vim.uv.kill(-running_program.pid, 'sigterm') then
    running_program:kill('sigterm')
  end
  release_lock()
end

---@param filetype string
local function build_parser(filetype)
  local grammar, name = languages.by_filetype[filetype].grammar, parsers.name(filetype)
  local source = vim.fs.joinpath(checkout.root, 'grammar', grammar, 'src')
  local libraries = vim.fs.joinpath(checkout.site, 'parser')
  vim.fn.mkdir(libraries, 'p')
  -- A library that is loaded must be replaced, not written over.
  local fresh = vim.fs.joinpath(libraries, '.' .. name .. '.so')
  local command = vim.split(vim.env.CC or 'cc', '%s+', { trimempty = true })
  vim.list_extend(command, { '-O2', '-shared', '-fPIC', '-o', fresh })
  for file in vim.fs.dir(source) do
    if vim.endswith(file, '.c') then
      table.insert(command, vim.fs.joinpath(source, file))
    end
  end
  run(command)
  assert(vim.uv.fs_rename(fresh, vim.fs.joinpath(libraries, name .. '.so')))

  local from, to = vim.fs.joinpath(checkout.root, 'queries', grammar), vim.fs.joinpath(checkout.site, 'queries', name)
  vim.fn.mkdir(to, 'p')
  for query in vim.fs.dir(from) do
    assert(vim.uv.fs_copyfile(vim.fs.joinpath(from, query), vim.fs.joinpath(to, query)))
  end
end

local function build_parsers()
  for _, filetype in ipairs(languages.filetypes()) do
    build_parser(filetype)
  end
  checkout.index_help()
end

local function build_server()
  local folder, jobs = checkout.build_folder, tostring(vim.uv.available_parallelism())
  run(vim.list_extend({ 'cmake', '-S', checkout.root, '-B', folder }, vim.g.ir_lsp_cmake_options or {}))
  run({ 'cmake', '--build', folder, '--config', 'Release', '--target', 'ir-lsp', '--parallel', jobs })
  run({ 'cmake', '--install', folder, '--config', 'Release', '--component', 'server', '--prefix', checkout.prefix })
end

---@class ir_lsp.Part
---@field name string
---@field build fun()
---@field is_there fun(): boolean

---@type ir_lsp.Part
local PARSERS = {
  name = 'parsers',
  build = build_parsers,
  is_there = function()
    return vim.iter(languages.filetypes()):map(parsers.name):all(parsers.is_installed)
  end,
}

---@type ir_lsp.Part
local SERVER = {
  name = 'server',
  build = build_server,
  is_there = function()
    return vim.fn.executable(checkout.server) == 1
  end,
}

---A server that the user has installed or named is not ours to build.
---@return ir_lsp.Part[]
local function parts_in_use()
  local cmd = vim.lsp.config.ir_lsp.cmd
  return type(cmd) == 'table' and cmd[1] == checkout.server and { PARSERS, SERVER } or { PARSERS }
end

---Changes with each update. Without git it is the checkout's place alone.
---@return string
local function revision()
  return vim.trim(checkout.root .. ' ' .. try({ 'git', '-C', checkout.root, 'rev-parse', 'HEAD' }).stdout)
end

---Gives the buffers that were opened meanwhile what has just been built.
local function set_up_buffers()
  -- Setting the option makes Neovim look again for the folders on it.
  vim.o.runtimepath = vim.o.runtimepath
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and languages.by_filetype[vim.bo[buffer].filetype] then
      vim.api.nvim_buf_call(buffer, function()
        vim.api.nvim_exec_autocmds('FileType', { buffer = buffer, modeline = false })
      end)
    end
  end
end

---@param part ir_lsp.Part
---@param wanted string a revision
---@param is_forced boolean
local function bring_up_to_date(part, wanted, is_forced)
  local stamp = vim.fs.joinpath(checkout.prefix, part.name .. '.revision')
  local was_there = part.is_there()
  local function is_needed()
    return is_forced or not part.is_there() or first_line(stamp) ~= wanted
  end
  if not is_needed() then
    return
  end
  vim.notify(('ir-lsp: building the %s…'):format(part.name))
  take_lock()
  -- The Neovim that held the lock may have done it.
  if is_needed() then
    part.build()
    vim.fn.writefile({ wanted }, stamp)
  end
  release_lock()
  if was_there then
    vim.notify(('ir-lsp: built the %s anew, for the next start of Neovim'):format(part.name))
  else
    set_up_buffers()
    vim.notify(('ir-lsp: built the %s'):format(part.name))
  end
end

---@param parts ir_lsp.Part[]
---@param is_forced boolean
local function start(parts, is_forced)
  is_building, M.problem = true, nil
  vim.api.nvim_create_autocmd('VimLeavePre', { group = vim.api.nvim_create_augroup('ir-lsp.build', {}), callback = abandon })
  coroutine.wrap(function()
    local wanted = revision()
    for _, part in ipairs(parts) do
      local succeeded, problem = pcall(bring_up_to_date, part, wanted, is_forced)
      if not succeeded then
        release_lock()
        M.problem = ('building the %s failed. :IrBuild tries again.\n%s'):format(part.name, problem)
        break
      end
    end
    is_building = false
    if M.problem then
      vim.notify('ir-lsp: ' .. M.problem, vim.log.levels.ERROR)
    end
  end)()
end

local function wait()
  vim.wait(2 ^ 31 - 1, function()
    return not is_building
  end)
end

---@param parts ir_lsp.Part[]
---@param should_wait boolean
local function build_on_request(parts, should_wait)
  if not checkout.exists() then
    vim.notify('ir-lsp: this copy of the plugin has no sources. A package comes with everything built.', vim.log.levels.WARN)
    return
  end
  was_checked = true
  if is_building then
    vim.notify('ir-lsp: a build is running already')
  else
    start(parts, true)
  end
  if should_wait then
    wait()
  end
end

---@return boolean
function M.is_building()
  return is_building
end

---Builds what is missing or older than the checkout, once in a session.
function M.update()
  if not was_checked and vim.g.ir_lsp_auto_build ~= false and checkout.exists() then
    was_checked = true
    start(parts_in_use(), false)
  end
end

---@param should_wait boolean
function M.everything(should_wait)
  build_on_request(parts_in_use(), should_wait)
end

function M.parsers()
  build_on_request({ PARSERS }, true)
end

return M
