-- Our tree-sitter parsers. They have names of their own, so another `mlir` or `llvm` parser and
-- its queries are never overwritten or mixed with ours.
local languages = require('ir-lsp.languages')

local M = {}

---@param filetype string
---@return string
function M.name(filetype)
  return 'irlsp_' .. languages.by_filetype[filetype].grammar
end

---@param parser string
---@return boolean
function M.is_installed(parser)
  return #vim.api.nvim_get_runtime_file('parser/' .. parser .. '.*', false) > 0
end

---The user's own parser for a file type, if it takes precedence over ours.
---@param filetype string
---@return string?
function M.other(filetype)
  local parser = vim.treesitter.language.get_lang(filetype)
  if parser and parser ~= M.name(filetype) and not vim.g.ir_lsp_prefer_own_parsers and M.is_installed(parser) then
    return parser
  end
end

---Makes our parser the file type's, if it is installed and the user has no other.
---@param filetype string
---@return boolean
function M.claim(filetype)
  if M.other(filetype) or not M.is_installed(M.name(filetype)) then
    return false
  end
  vim.treesitter.language.register(M.name(filetype), filetype)
  return true
end

---The source tree that this plugin lies in, as editors/nvim.
---@return string
local function checkout()
  local file = assert(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)))
  return vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(file), '../../../..'))
end

---@param filetype string
---@param site string
---@return string? problem
local function install_one(filetype, site)
  local grammar, name = languages.by_filetype[filetype].grammar, M.name(filetype)
  local source = vim.fs.joinpath(checkout(), 'grammar', grammar, 'src')
  local library = vim.fs.joinpath(site, 'parser', name .. '.so')
  local compiler = vim.split(vim.env.CC or 'cc', '%s+', { trimempty = true })
  if vim.fn.executable(compiler[1]) == 0 then
    return ('the C compiler %s was not found; install one, or name it in $CC'):format(compiler[1])
  end
  -- A library that is loaded must be replaced, not written over.
  local fresh = vim.fs.joinpath(site, 'parser', '.' .. name)
  local flags = { '-O2', '-shared', '-fPIC', '-o', fresh }
  for file in vim.fs.dir(source) do
    if vim.endswith(file, '.c') then
      table.insert(flags, vim.fs.joinpath(source, file))
    end
  end
  local result = vim.system(vim.list_extend(compiler, flags), { text = true }):wait()
  if result.code ~= 0 then
    return ('%s did not compile:\n%s'):format(name, result.stderr)
  end
  assert(vim.uv.fs_rename(fresh, library))

  local from, to = vim.fs.joinpath(checkout(), 'queries', grammar), vim.fs.joinpath(site, 'queries', name)
  vim.fn.mkdir(to, 'p')
  for query in vim.fs.dir(from) do
    assert(vim.uv.fs_copyfile(vim.fs.joinpath(from, query), vim.fs.joinpath(to, query)))
  end
end

---Compiles the parsers into the user's site directory, and copies their queries there.
function M.install()
  if vim.fn.isdirectory(vim.fs.joinpath(checkout(), 'grammar')) == 0 then
    local message = 'ir-lsp: this copy of the plugin has no grammar sources. A package comes with its parsers built.'
    vim.notify(message, vim.log.levels.WARN)
    return
  end
  local site = vim.fs.joinpath(vim.fn.stdpath('data') --[[@as string]], 'site')
  vim.fn.mkdir(vim.fs.joinpath(site, 'parser'), 'p')
  for _, filetype in ipairs(languages.filetypes()) do
    local problem = install_one(filetype, site)
    if problem then
      vim.notify('ir-lsp: ' .. problem, vim.log.levels.ERROR)
      return
    end
  end
  -- Plugin managers index only the help at the top of a repository.
  local help = vim.fs.joinpath(checkout(), 'editors/nvim/doc')
  if vim.fn.filewritable(help) == 2 then
    vim.cmd.helptags(vim.fn.fnameescape(help))
  end
  vim.notify(('ir-lsp: installed the parsers in %s. Restart Neovim to use them.'):format(site))
end

return M
