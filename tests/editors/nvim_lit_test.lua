-- Writing, running, breaking and mending lit tests, with the real opt, mlir-opt and FileCheck.

local support = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_support.lua'))
local test, lua, type_keys = support.test, support.lua, support.type_keys
local expect, expect_text = support.expect, support.expect_text

local TOOLCHAIN = "lua vim.lsp.config('ir_lsp', { settings = { ['ir-lsp'] = { toolchain = '/usr/lib/llvm-22' } } })"
local BUFFER = 'table.concat(vim.fn.getline(1, "$"), "\\n")'

-- Types a new test.
local function write(name, lines)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  support.start('--cmd', TOOLCHAIN, vim.fs.joinpath(folder, name))
  expect('#vim.lsp.get_clients({ bufnr = 0, name = "ir_lsp" })', 1)
  lua('vim.o.columns = 200; vim.bo.formatoptions = ""; vim.bo.indentexpr = ""; vim.bo.autoindent = false')
  type_keys('i' .. table.concat(lines, '<CR>') .. '<Esc>')
  expect('vim.fn.line("$")', #lines)
end

local function run_and_expect(keys, words)
  type_keys(':messages clear<CR>' .. keys)
  expect_text('messages()', words)
end

local function break_and_mend(name, pattern, wrong, output)
  run_and_expect(':IrGenerateChecks<CR>', 'FileCheck passes')
  expect_text(BUFFER, 'CHECK-LABEL')
  run_and_expect(':IrTest<CR>', name .. ' passed')

  local line = lua('return vim.fn.search(...)', 'CHECK.*' .. pattern)
  type_keys((':s/%s/%s/<CR>'):format(pattern, wrong))
  run_and_expect(':IrTest<CR>', 'failed on line ' .. line)
  expect('problems()', { line })
  expect_text('vim.diagnostic.get(0, { severity = "ERROR" })[1].message', output)

  type_keys(':IrTestOutput<CR>')
  expect_text(BUFFER, output)
  expect('vim.fn.winnr("$") == 2 and vim.bo.filetype == vim.fn.getbufvar("#", "&filetype")', true)
  type_keys(':quit<CR>')

  run_and_expect(':IrGenerateChecks<CR>', 'FileCheck passes')
  expect('problems()', {})
  run_and_expect(':IrTest<CR>', name .. ' passed')
end

test('an LLVM test is written, broken and mended', function()
  write('fold.ll', {
    '; RUN: opt -S -passes=instcombine %s | FileCheck %s',
    'define i32 @twice(i32 %a) {',
    '  %b = add i32 %a, %a',
    '  ret i32 %b',
    '}',
  })
  break_and_mend('fold.ll', 'shl', 'mul', '%b = shl i32 %a, 1')
end)

test('an MLIR test is written, broken and mended', function()
  write('fold.mlir', {
    '// RUN: mlir-opt --canonicalize %s | FileCheck %s',
    'func.func @four() -> i32 {',
    '  %two = arith.constant 2 : i32',
    '  %four = arith.addi %two, %two : i32',
    '  return %four : i32',
    '}',
  })
  break_and_mend('fold.mlir', 'constant 4', 'constant 5', 'arith.constant 4 : i32')
end)

test('check lines have colours and folds, and RUN lines have lenses', function()
  write('lens.ll', { '; RUN: opt -S %s | FileCheck %s', '', '; CHECK: @[[G:.*]] = global', '; CHECK-NOT: [[G]]', '@g = global i8 0' })
  expect('vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos(0, 2, 3) or {}, 1, "type")', 'macro')
  expect('vim.fn.foldlevel(3) .. vim.fn.foldlevel(4) .. vim.fn.foldlevel(5)', '110')
  expect_text('screen()', 'Show output')
  lua('vim.ui.select = function(items, _, choose) choose(items[1], 1) end')
  run_and_expect('gg:lua vim.lsp.codelens.run()<CR>', 'lens.ll passed')
end)

test('a test is stopped', function()
  write('endless.ll', { '; RUN: sleep 1000' })
  run_and_expect(':IrTest<CR>:IrTestStop<CR>', 'was stopped')
end)

test('a negative test shows hints', function()
  write('negative.ll', { '; RUN: not opt %s', '@g = global ptr @h' })
  expect('#vim.diagnostic.get(0, { severity = "HINT" })', 1)
  expect('problems()', {})
end)

support.run()
