-- The text objects of the installed queries, read as nvim-treesitter-textobjects and mini.ai do:
-- from the first node of a capture to its last.

local support = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'nvim_support.lua'))

local LINES_BY_CAPTURE = [[
  local parser = vim.treesitter.get_parser()
  local query = vim.treesitter.query.get(parser:lang(), 'textobjects')
  local spans = {}
  for _, match in query:iter_matches(parser:parse()[1]:root(), 0) do
    for capture, nodes in pairs(match) do
      if query.captures[capture] == ... then
        local first = nodes[1]:start()
        local last, column = nodes[#nodes]:end_()
        while column == 0 do
          last = last - 1
          column = #vim.fn.getline(last + 1)
        end
        table.insert(spans, ('%d-%d'):format(first + 1, last + 1))
      end
    end
  end
  return table.concat(spans, ' ')
]]

local function test(name, file, lines, wanted)
  support.test(name, function()
    support.start(file)
    support.expect('vim.treesitter.highlighter.active[1] ~= nil', true)
    if lines then
      support.lua('vim.api.nvim_buf_set_lines(0, 0, -1, false, ...)', lines)
    end
    for capture, spans in pairs(wanted) do
      local found = support.lua(LINES_BY_CAPTURE, capture)
      assert(found == spans, ('%s is %s, wanted %s'):format(capture, found, spans))
    end
  end)
end

test('mlir', 'loop.mlir', nil, {
  ['function.outer'] = '1-15',
  ['function.inner'] = '2-14',
  ['block.outer'] = '2-4 5-7 8-10 11-12 13-14',
  ['block.inner'] = '2-4 6-7 9-10 12-12 14-14',
  ['statement.outer'] = '1-15 2-2 3-3 4-4 6-6 7-7 9-9 10-10 12-12 14-14',
})

test('mlir: comments, nesting and the generic form', 'loop.mlir', {
  'module {',
  '  "func.func"() ({',
  '    // why',
  '    scf.if %c {',
  '      %0 = arith.constant 0 : i32',
  '    }',
  '    // how',
  '    "func.return"() : () -> ()',
  '  }) : () -> ()',
  '  func.func private @declared()',
  '}',
}, {
  ['function.outer'] = '2-9',
  ['function.inner'] = '3-8',
  ['block.outer'] = '5-5 4-8 2-10',
  ['comment.outer'] = '3-3 7-7',
})

test('llvm', 'loop.ll', nil, {
  ['function.outer'] = '1-13',
  ['function.inner'] = '2-12',
  ['block.outer'] = '2-3 4-7 8-10 11-12',
  ['block.inner'] = '3-3 5-7 9-10 12-12',
  ['statement.outer'] = '3-3 5-5 6-6 7-7 9-9 10-10 12-12',
})

test('llvm: an entry block with no label, and comments', 'loop.ll', {
  'define void @f() {',
  '  br label %1',
  '',
  '1:  ; preds = %0',
  '  ret void',
  '}',
  'define void @g() {',
  '  ret void',
  '}',
}, {
  ['function.inner'] = '2-5 8-8',
  ['block.outer'] = '2-2 4-5 8-8',
})

test('spirv', 'loop.spvasm', nil, {
  ['function.outer'] = '9-23',
  ['function.inner'] = '10-22',
  ['block.outer'] = '11-12 13-17 18-20 21-22',
  ['block.inner'] = '12-12 14-17 19-20 22-22',
  ['statement.outer'] = '1-1 2-2 3-3 4-4 5-5 6-6 7-7 8-8 10-10 12-12 14-14 15-15 16-16 17-17 19-19 20-20 22-22',
})

test('hir', 'loop.hir', nil, {
  ['function.outer'] = '1-23',
  ['function.inner'] = '2-22',
  ['block.outer'] = '2-7 9-13 15-18 20-22',
  ['block.inner'] = '3-6 10-12 16-17 21-21',
  ['statement.outer'] = '3-3 4-4 5-5 6-6 10-10 11-11 12-12 16-16 17-17 21-21',
})

test('slang', 'loop.slangir', nil, {
  ['function.outer'] = '2-19',
  ['function.inner'] = '4-18',
  ['block.outer'] = '4-6 8-11 13-15 17-18',
  ['block.inner'] = '5-6 9-11 14-15 18-18',
  ['statement.outer'] = '6-6 10-10 11-11 14-14 15-15 18-18',
})

support.run()
