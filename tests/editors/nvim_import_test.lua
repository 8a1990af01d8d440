-- Importing a project's dialects, and the extensions that other formats share.

local support = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_support.lua'))
local lua, type_keys, expect, expect_text = support.lua, support.type_keys, support.expect, support.expect_text
local test = support.test

local EXAMPLE = vim.fs.joinpath(vim.fs.dirname(vim.fs.abspath(arg[0])), '../../examples/signal')

local function new_project()
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder .. '/.git', 'p')
  for _, name in ipairs({ 'SignalOps.td', 'chime.mlir' }) do
    assert(vim.uv.fs_copyfile(vim.fs.joinpath(EXAMPLE, name), vim.fs.joinpath(folder, name)))
  end
  support.open(folder .. '/chime.mlir')
  return folder
end

test('one command imports, and a changed source is pointed out', function()
  local folder = new_project()
  type_keys(':IrImport<CR>')
  expect('problems()', { 4 })
  expect_text('window_text(2) or ""', 'signal: 4 operations')
  local later = os.time() + 5
  assert(vim.uv.fs_utime(folder .. '/SignalOps.td', later, later))
  expect_text('messages()', 'SignalOps.td has changed since its import. Run :IrImport')
end)

test('a failed import says why', function()
  local folder = new_project()
  assert(os.remove(folder .. '/SignalOps.td'))
  lua('vim.notify = function(text) vim.g.told = text end')
  type_keys(':IrImport<CR>')
  expect_text('vim.g.told or ""', 'has no .td file')
end)

test('.fir and .cir are MLIR only if they look like it', function()
  for _, case in ipairs({
    { 'a.fir', 'func.func @f() {', 'mlir' },
    { 'a.cir', '!s32i = !cir.int<s, 32>', 'mlir' },
    { 'b.fir', 'FIRRTL version 4.0.0', '' },
    { 'b.cir', '* A low-pass filter', '' },
    { 'a.llir', '; ModuleID', 'llvm' },
  }) do
    local path = vim.fn.tempname() .. case[1]
    vim.fn.writefile({ case[2] }, path)
    support.start(path)
    expect('vim.bo.filetype', case[3])
  end
end)

support.run()
