-- Requests about a pass log. The server reads the file itself, so it needs no buffer.
local server = require('ir-lsp.server')

local M = {}

local START_POLL_MS = 20

---@class ir_lsp.Pass
---@field snapshot integer from 0
---@field pass string
---@field scope? string
---@field function? string
---@field change? 'none'|'numbers'|'code'
---@field added integer
---@field removed integer
---@field note? string

---@class ir_lsp.LogSummary
---@field changes integer
---@field functions { name: string, readableName?: string, changes: integer }[]

---@class ir_lsp.PassDiff
---@field pass ir_lsp.Pass
---@field revision string
---@field function? string
---@field language string
---@field focus { side: 'before'|'after', line: integer }
---@field before string
---@field after string

---@class ir_lsp.HistoryEvent
---@field kind string
---@field sure boolean
---@field origin boolean
---@field logLine integer
---@field pass ir_lsp.Pass
---@field function? string
---@field text? string

---@class ir_lsp.Log
---@field uri string
---@field name string
---@field path? string
---@field buffer? integer

---Requests that wait for an answer, by their token of progress.
---@type table<string, { client: vim.lsp.Client, id?: integer, title?: string }>
local pending = {}
local requests = 0

vim.api.nvim_create_autocmd('LspProgress', {
  group = vim.api.nvim_create_augroup('ir-lsp.passes', {}),
  callback = function(event)
    local request, value = pending[event.data.params.token], event.data.params.value
    if request then
      request.title = value.title or request.title
      local text = ('ir-lsp: %s, %d%% (:IrPassesCancel stops it)'):format(request.title, value.percentage or 0)
      vim.api.nvim_echo({ { value.kind == 'end' and '' or text } }, false, {})
    end
  end,
})

---@param path string
---@return ir_lsp.Log
function M.of_file(path)
  path = vim.fn.fnamemodify(path, ':p')
  return { uri = vim.uri_from_fname(path), name = vim.fs.basename(path), path = path }
end

---@param buffer integer
---@return ir_lsp.Log
function M.of_buffer(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  local is_file = name ~= '' and vim.bo[buffer].buftype == ''
  local log = is_file and M.of_file(name) or { uri = 'buffer:///' .. buffer, name = 'Buffer ' .. buffer }
  log.buffer = buffer
  return log
end

---The server of the log's project, which is started if need be.
---@param log ir_lsp.Log
---@return vim.lsp.Client?
function M.client(log)
  local attached = log.buffer and vim.api.nvim_buf_is_valid(log.buffer) and server.client(log.buffer)
  if attached then
    return attached
  end
  local config = vim.deepcopy(assert(vim.lsp.config.ir_lsp))
  config.root_dir = log.path and vim.fs.root(log.path, config.root_markers or {})
  local id = vim.lsp.start(config, { attach = false })
  return id and vim.lsp.get_client_by_id(id)
end

---@param client vim.lsp.Client
---@param action fun()
local function once_started(client, action)
  if client.initialized then
    action()
  elseif not client:is_stopped() then
    vim.defer_fn(function()
      once_started(client, action)
    end, START_POLL_MS)
  end
end

---@param log ir_lsp.Log
---@param method string
---@param params table besides the log
---@param on_answer fun(answer: any)
function M.request(log, method, params, on_answer)
  local client = M.client(log)
  if not client then
    vim.notify('ir-lsp: the server did not start. See :checkhealth ir-lsp', vim.log.levels.WARN)
    return
  end
  requests = requests + 1
  local token, request = 'ir-lsp/request/' .. requests, { client = client }
  params = vim.tbl_extend('force', params, { uri = log.uri, workDoneToken = token })
  local function handle(failure, answer)
    pending[token] = nil
    if failure then
      vim.notify(('ir-lsp: %s: %s'):format(log.name, failure.message), vim.log.levels.ERROR)
    else
      on_answer(server.without_nulls(answer))
    end
  end
  once_started(client, function()
    pending[token] = request
    ---@diagnostic disable-next-line: param-type-mismatch (the annotation lists only standard methods)
    request.id = select(2, client:request(method, params, handle))
  end)
end

---Reads the log if it has changed. A text that is not saved is read instead of the file.
---@param log ir_lsp.Log
---@param on_answer fun(summary: ir_lsp.LogSummary)
function M.read(log, on_answer)
  local buffer, params = log.buffer, {}
  if buffer and vim.api.nvim_buf_is_loaded(buffer) and (vim.bo[buffer].modified or not log.path) then
    params.text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n') .. '\n'
  end
  M.request(log, 'ir/log', params, on_answer)
end

function M.cancel()
  for _, request in pairs(pending) do
    if request.id then
      request.client:cancel_request(request.id)
    end
  end
  server.inform(next(pending) and 'cancelled' or 'nothing to cancel')
  pending = {}
end

---@param pass ir_lsp.Pass
---@return string
function M.title(pass)
  local subject = pass.scope or pass['function']
  return subject and pass.pass .. ' on ' .. subject or pass.pass
end

---@param pass ir_lsp.Pass
---@return string
function M.size(pass)
  if pass.added > 0 or pass.removed > 0 then
    return ('+%d -%d'):format(pass.added, pass.removed)
  end
  return ({ none = 'unchanged', numbers = 'renumbered', code = 'changed' })[pass.change] or '?'
end

return M
