-- Installs the plugin from the git repository in $IR_LSP_REPOSITORY with one line for vim.pack, for a
-- user who has no ir-lsp. It adds a commit to that repository. Each test builds on those before it.

local support = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_support.lua'))
local lua, type_keys, expect, expect_text = support.lua, support.type_keys, support.expect, support.expect_text
local start, test = support.start, support.test

local BUILD_TIMEOUT_MS = 20 * 60 * 1000
local BUILDING = 'require("ir-lsp.build").is_building()'
local repository = assert(vim.env.IR_LSP_REPOSITORY)

local function await_build()
  assert(vim.wait(BUILD_TIMEOUT_MS, function()
    return not lua('return ' .. BUILDING)
  end, 200))
end

local function open_and_build(...)
  start(...)
  type_keys(':set cmdheight=20<CR>:edit loop.mlir<CR>')
  expect('vim.bo.filetype', 'mlir')
  await_build()
end

local function expect_a_working_buffer()
  expect('vim.treesitter.highlighter.active[vim.fn.bufnr()] ~= nil', true)
  support.point_at(12, '%i')
  type_keys('a9<Esc>')
  expect('problems()', { 12 })
end

test('one line installs the plugin and its help', function()
  vim.fn.mkdir(vim.fn.stdpath('config'), 'p')
  local line = ('vim.pack.add({ %q }, { confirm = false })'):format('file://' .. repository)
  vim.fn.writefile({ line }, vim.fn.stdpath('config') .. '/init.lua')
  start()
  expect('vim.g.loaded_ir_lsp', true)
  type_keys(':help :IrBuild<CR>')
  expect_text('vim.fn.getline(".")', '*:IrBuild*')
end)

test('nothing is built against the wish of the user', function()
  open_and_build('--cmd', 'let g:ir_lsp_auto_build = v:false')
  expect_text('messages()', 'was not found')
  expect('messages():match("building")', vim.NIL)
end)

test('a server that is found is not built, and the parsers are', function()
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  vim.uv.fs_symlink(vim.fn.exepath('cat'), folder .. '/ir-lsp')
  open_and_build('--cmd', ('lua vim.env.PATH = %q .. vim.env.PATH'):format(folder .. ':'))
  expect('vim.lsp.config.ir_lsp.cmd[1]', 'ir-lsp')
  expect('vim.treesitter.highlighter.active[vim.fn.bufnr()] ~= nil', true)
  expect('messages():match("building the server")', vim.NIL)
end)

test('a build that fails says why', function()
  open_and_build('--cmd', 'let g:ir_lsp_cmake_options = ["--no-such-option"]')
  expect_text('messages()', 'building the server failed')
  type_keys(':checkhealth ir-lsp<CR>')
  expect_text('window_text(1)', 'no-such-option')
end)

test('a build ends with its Neovim, and the next one goes on and serves the open buffer', function()
  start('loop.mlir')
  expect('vim.fn.glob(require("ir-lsp.checkout").build_folder .. "/**/*.o") ~= ""', true)
  open_and_build()
  expect_text('messages()', 'built the server')
  expect_a_working_buffer()
end)

test('the next start builds nothing', function()
  open_and_build()
  expect_a_working_buffer()
  expect('messages():match("building")', vim.NIL)
end)

test('an update is built', function()
  vim.fn.writefile({ '; updated' }, repository .. '/queries/mlir/folds.scm', 'a')
  local author = { '-c', 'user.name=Test', '-c', 'user.email=test@example.com' }
  local commit = vim.system({ 'git', '-C', repository, unpack(vim.list_extend(author, { 'commit', '-am', 'Update' })) })
  assert(commit:wait().code == 0)
  start()
  lua('vim.pack.update(nil, { force = true })')
  open_and_build()
  expect_text('messages()', 'built the server anew')
  expect('vim.fn.readfile(vim.treesitter.query.get_files("irlsp_mlir", "folds")[1], "", -1)', { '; updated' })
  expect_a_working_buffer()
end)

support.run()
