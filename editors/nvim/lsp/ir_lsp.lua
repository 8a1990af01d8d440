local languages = require('ir-lsp.languages')

---@param command lsp.Command
---@param context { bufnr: integer }
local function execute_test_command(command, context)
  require('ir-lsp.lit').execute(command, context)
end

---@type vim.lsp.Config
return {
  cmd = { require('ir-lsp.checkout').default_server(), '--stdio' },
  filetypes = languages.filetypes(),
  root_markers = { '.ir-lsp.json', '.git' },
  -- A hover window hides a link's address but still makes room for it, which breaks lines early.
  init_options = { hover = { lineLinks = false }, lit = { negativeTests = 'hint' } },
  capabilities = { experimental = { importOutdated = true } },
  handlers = {
    ['ir/importOutdated'] = function(_, outdated)
      require('ir-lsp.import').offer_refresh(outdated)
    end,
  },
  commands = {
    ['ir-lsp.lit.run'] = execute_test_command,
    ['ir-lsp.lit.showOutput'] = execute_test_command,
    ['ir-lsp.lit.generateChecks'] = execute_test_command,
  },
  get_language_id = function(_, filetype)
    return languages.by_filetype[filetype] and languages.by_filetype[filetype].id or filetype
  end,
}
