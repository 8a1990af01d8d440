-- Reading what clang emits in a real Neovim: hovers, the source and binary files.
local support = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_support.lua'))
local test, lua, type_keys = support.test, support.lua, support.type_keys
local expect, expect_text = support.expect, support.expect_text

local folder = vim.fn.tempname()
vim.fn.mkdir(folder)

local function path(name)
  return vim.fs.joinpath(folder, name)
end

local function run(...)
  local result = vim.system({ ... }, { cwd = folder }):wait()
  assert(result.code == 0, result.stderr)
end

for _, name in ipairs({ 'tally.cpp', 'layer.mlir' }) do
  assert(vim.uv.fs_copyfile(vim.fs.joinpath(support.fixtures, '../reading', name), path(name)))
end
run('clang-22', '-O1', '-g', '-emit-llvm', '-S', 'tally.cpp')
run('clang-22', '-O1', '-g', '-emit-llvm', '-c', 'tally.cpp')
run('clang-22', '-O1', '-g', '-emit-llvm', '-S', 'tally.cpp', '-o', 'elsewhere.ll', '-fdebug-compilation-dir=/build')
run('mlir-opt-22', 'layer.mlir', '--emit-bytecode', '-o', 'layer.mlirbc')

local function go_to(text)
  assert(lua('return vim.fn.search(...)', '\\V' .. text, 'w') > 0)
end

local HERE = '{ vim.fn.expand("%:t"), vim.fn.line(".") }'

-- An expression for the highlighted text of a file.
local function highlighted(name)
  return ([[table.concat(vim.tbl_map(
    function(mark) return vim.fn.getbufoneline(%q, mark[2] + 1) end,
    vim.api.nvim_buf_get_extmarks(vim.fn.bufnr(%q), vim.api.nvim_create_namespace('ir-lsp.source'), 0, -1, {})
  ), '\n')]]):format(path(name), path(name))
end

for _, background in ipairs({ 'light', 'dark' }) do
  test('a hover explains, and matching lines stand out, on a ' .. background .. ' background', function()
    support.open(path('tally.ll'))
    lua('vim.o.background = ...', background)
    go_to('nsw')
    type_keys('K')
    expect_text('popup()', 'poison')
    go_to('invoke void @_Z4notel')
    type_keys(':IrSource<CR>')
    expect(HERE, { 'tally.cpp', 24 })
    expect(highlighted('tally.cpp'), '          note(total);')
    expect_text(highlighted('tally.ll'), '@_Z4notel')
    local function colour(group)
      return lua('return vim.api.nvim_get_hl(0, { name = ..., link = false }).bg', group)
    end
    assert(colour('IrLspSourceMatch') and colour('IrLspSourceMatch') ~= colour('Normal'))
  end)
end

test('the highlights follow the cursor, and a source line leads to its IR', function()
  support.open(path('tally.ll'))
  type_keys((':vsplit %s<CR>18G'):format(vim.fn.fnameescape(path('tally.cpp'))))
  expect_text(highlighted('tally.ll'), 'switch i32')
  type_keys('2G')
  expect(highlighted('tally.ll'), '')
  lua('vim.ui.select = function(items, _, on_choice) on_choice(items[1]) end')
  type_keys('9G:IrFromSource<CR>')
  expect('vim.fn.expand("%:t")', 'tally.ll')
  expect_text(highlighted('tally.ll'), '@_Z5weighi')
  expect(highlighted('tally.cpp'), '  return weigh(kind) * 2;\n          total += doubled(column);')
end)

test('sources that were elsewhere are found by a setting', function()
  support.open(path('elsewhere.ll'))
  go_to('invoke void @_Z4notel')
  type_keys(':IrSource<CR>')
  expect_text('messages()', '/build/tally.cpp was not found')
  local settings = ("lua vim.lsp.config('ir_lsp', { init_options = { sourcePaths = { ['/build'] = %q } } })"):format(folder)
  support.start('--cmd', settings, path('elsewhere.ll'))
  expect('#vim.lsp.get_clients({ bufnr = 0 })', 1)
  go_to('invoke void @_Z4notel')
  type_keys(':IrSource<CR>')
  expect(HERE, { 'tally.cpp', 24 })
end)

test('bitcode opens as text that cannot take its place', function()
  local before = vim.fn.readblob(path('tally.bc'))
  support.open(path('tally.bc'))
  expect('{ vim.bo.filetype, vim.bo.modifiable, vim.bo.modified }', { 'llvm', false, false })
  type_keys(':write!<CR>')
  expect_text('messages()', 'the text of a binary file')
  type_keys((':write %s<CR>:edit<CR>'):format(vim.fn.fnameescape(path('copy.ll'))))
  expect('{ vim.bo.filetype, #vim.lsp.get_clients({ bufnr = 0 }), problems() }', { 'llvm', 1, {} })
  go_to('switch i32')
  type_keys('K')
  expect_text('popup()', 'Jumps to the block of the case')
  assert(vim.fn.readblob(path('tally.bc')) == before)
  run('llvm-as-22', 'copy.ll')
end)

test('MLIR bytecode opens, a script stays as it is, and a failure is explained', function()
  support.open(path('layer.mlirbc'))
  expect_text('window_text(1)', 'linalg.matmul')
  vim.fn.writefile({ 'scale = 2' }, path('sum.bc'))
  support.start(path('sum.bc'))
  expect('{ vim.fn.getline(1), vim.bo.modifiable }', { 'scale = 2', true })
  vim.fn.writefile({ 'BC\192\222' }, path('damaged.bc'))
  support.start(path('damaged.bc'))
  expect_text('window_text(1)', 'cannot read it')
  support.start('--cmd', "lua vim.lsp.config('ir_lsp', { init_options = { trusted = false } })", path('tally.bc'))
  expect_text('window_text(1)', 'untrusted workspace')
end)

test('the tree of a huge function shows where it goes on, and can be expanded', function()
  local lines = { 'define void @chain() {' }
  for block = 0, 599 do
    vim.list_extend(lines, { ('b%d:'):format(block), ('  br label %%b%d'):format(block + 1) })
  end
  vim.fn.writefile(vim.list_extend(lines, { 'b600:', '  ret void', '}' }), path('chain.ll'))
  support.open(path('chain.ll'))
  type_keys('602G:IrDominatorTree<CR>')
  expect_text('tree()', '@chain\n+ more above\n└ %b50\n')
  expect_text('tree()', '└ + 1 more\n(the 500 nearest')
  type_keys('<C-w>l2G<CR>')
  expect_text('tree()', '@chain\n+ more above\n└ %b49\n')
end)

support.run()
