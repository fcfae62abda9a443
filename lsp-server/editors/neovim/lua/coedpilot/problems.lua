-- Tells a server of the errors that other sources report, in unopened files too.
local M = {}

local PAUSE_MS = 300

--- What each client was last told about a buffer.
---@type table<vim.lsp.Client, table<integer, lsp.Diagnostic[]>>
local last_sent = setmetatable({}, { __mode = 'k' })

---@type table<integer, true>
local changed = {}

---@param buffer integer
---@return lsp.Diagnostic[]
local function errors_in(buffer)
  local errors = {}
  for _, diagnostic in ipairs(vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })) do
    if diagnostic.source ~= 'coedpilot' then
      -- The server goes by lines, so the columns need no converting.
      local line_start = { line = diagnostic.lnum, character = 0 }
      table.insert(errors, {
        range = { start = line_start, ['end'] = line_start },
        severity = vim.lsp.protocol.DiagnosticSeverity.Error,
        message = diagnostic.message,
        source = diagnostic.source,
      })
    end
  end
  return errors
end

---@param server coedpilot.Server
---@param buffer integer
local function forward(server, buffer)
  local client = server.client
  if not (client and client.initialized and vim.api.nvim_buf_is_valid(buffer)) then
    return
  end
  local is_in_project = server.root ~= '' and vim.startswith(vim.api.nvim_buf_get_name(buffer), server.root .. '/')
  if not (is_in_project or client.attached_buffers[buffer]) then
    return
  end
  last_sent[client] = last_sent[client] or {}
  local errors = errors_in(buffer)
  if not vim.deep_equal(errors, last_sent[client][buffer] or {}) then
    last_sent[client][buffer] = errors
    ---@diagnostic disable-next-line: param-type-mismatch
    client:notify('coedpilot/problems', { uri = vim.uri_from_bufnr(buffer), diagnostics = errors })
  end
end

--- Lets a new server know which errors were there before any edit.
---@param server coedpilot.Server
function M.forward_all(server)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    forward(server, buffer)
  end
end

---@param servers table<string, coedpilot.Server>
---@param buffer integer
function M.forward_soon(servers, buffer)
  if changed[buffer] then
    return
  end
  changed[buffer] = true
  vim.defer_fn(function()
    changed[buffer] = nil
    for _, server in pairs(servers) do
      forward(server, buffer)
    end
  end, PAUSE_MS)
end

return M
