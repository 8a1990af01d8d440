-- Runs at every start, so the modules that do the work are loaded on first use.

-- A system-wide installation is also seen by an older Neovim, which must still start quietly.
if vim.g.loaded_ir_lsp or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_ir_lsp = true

local languages = require('ir-lsp.languages')
languages.add_filetypes()

vim.api.nvim_set_hl(0, 'IrLspDominated', { link = 'CursorLine', default = true })
vim.api.nvim_set_hl(0, 'IrLspCurrentBlock', { link = 'Visual', default = true })
vim.api.nvim_set_hl(0, 'IrLspSourceMatch', { link = 'DiffChange', default = true })
-- The server's tokens keep the colours that the queries give to operations and blocks.
for _, filetype in ipairs(languages.filetypes()) do
  vim.api.nvim_set_hl(0, '@lsp.type.keyword.' .. filetype, { link = '@function.builtin', default = true })
  vim.api.nvim_set_hl(0, '@lsp.type.label.' .. filetype, { link = '@label', default = true })
  vim.api.nvim_set_hl(0, '@lsp.type.macro.' .. filetype, { link = '@keyword.directive', default = true })
end

vim.api.nvim_create_autocmd({ 'BufReadPost', 'StdinReadPost' }, {
  group = vim.api.nvim_create_augroup('ir-lsp.logs', {}),
  callback = function(event)
    -- After Neovim's own detection, which may be set up later than this.
    vim.schedule(function()
      languages.recognise_log(event.buf)
    end)
  end,
})

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('ir-lsp', {}),
  pattern = languages.filetypes(),
  callback = function(event)
    require('ir-lsp.buffer').set_up(event.buf)
  end,
})
-- After that, so that a buffer has its name before the server hears of it.
vim.lsp.enable('ir_lsp')

vim.api.nvim_create_autocmd('BufReadPost', {
  group = 'ir-lsp',
  pattern = { '*.bc', '*.spv', '*.mlirbc' },
  callback = function(event)
    require('ir-lsp.build').update()
    require('ir-lsp.binary').replace_text(event.buf)
  end,
  nested = true,
})
vim.api.nvim_create_autocmd({ 'CursorMoved', 'WinEnter' }, {
  group = 'ir-lsp',
  callback = function()
    -- It is loaded with the first buffer of IR.
    if package.loaded['ir-lsp.buffer'] then
      require('ir-lsp.source').follow_cursor()
    end
  end,
})

---@param name string
---@param module string
---@param action string a function of the module, which is told whether the command had a bang
---@param options vim.api.keyset.user_command
local function command(name, module, action, options)
  vim.api.nvim_create_user_command(name, function(call)
    require('ir-lsp.' .. module)[action](call.bang)
  end, options)
end

command('IrSource', 'source', 'go_to_source', { desc = 'Go to the source line that this came from' })
command('IrFromSource', 'source', 'go_to_ir', { desc = 'Go to the IR that came from this line' })
command('IrDominator', 'dominance', 'go_to_dominator', { desc = 'Go to the immediate dominator' })
command('IrPostDominator', 'dominance', 'go_to_post_dominator', { desc = 'Go to the immediate post-dominator' })
command('IrShade', 'dominance', 'shade', { bang = true, desc = 'Shade what this block dominates; ! clears' })
command('IrDominatorTree', 'tree', 'open', { bang = true, desc = 'Show the dominator tree; ! post-dominators' })
command('IrDiffSnapshot', 'passes', 'diff_at_cursor', { desc = 'Diff this snapshot against the one before' })
command('IrPassOrigin', 'passes', 'origin', { desc = 'Show the pass that introduced this instruction' })
command('IrPassHistory', 'passes', 'history', { desc = 'List the passes that touched this instruction' })
command('IrFirstBroken', 'passes', 'first_broken', { desc = 'Go to the first snapshot with an error' })
command('IrPassesCancel', 'passes', 'cancel', { desc = 'Stop reading or searching a pass log' })
vim.api.nvim_create_user_command('IrPasses', function(call)
  require('ir-lsp.passes').explore(call.args)
end, { nargs = '?', complete = 'file', desc = 'Explore the passes of a log, by default of this buffer' })
command('IrTest', 'lit', 'run', { bang = true, desc = 'Run this lit test; ! only the RUN line at the cursor' })
command('IrTestOutput', 'lit', 'show_output', { bang = true, desc = 'Open what FileCheck reads; ! the log of the last failure' })
command('IrTestStop', 'lit', 'stop', { desc = 'Stop the lit test that is running' })
command('IrGenerateChecks', 'lit', 'generate_checks', { desc = 'Write the check lines of this function' })
command('IrBuild', 'build', 'everything', { bang = true, desc = 'Build the parsers and the server; ! waits' })
command('IrInstallParsers', 'build', 'parsers', { desc = 'Build the tree-sitter parsers alone' })
vim.api.nvim_create_user_command('IrImport', function(call)
  require('ir-lsp.import').run(call.args)
end, { nargs = '?', complete = 'dir', desc = "Import the project's MLIR dialects" })
