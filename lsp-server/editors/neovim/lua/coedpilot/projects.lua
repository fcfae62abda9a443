-- Which server follows which buffer. Each project has one, which stays down once it has ended.
local Server = require('coedpilot.server')
local config = require('coedpilot.config')
local problems = require('coedpilot.problems')

local M = {}

local MAX_BYTES = 2 * 1024 * 1024

---@type table<string, coedpilot.Server>
M.servers = {}

---@param buffer integer
---@return string
local function root_of(buffer)
  return vim.fs.root(buffer, config.options.root_markers) or ''
end

--- Why a buffer cannot be followed, if so.
---@param buffer integer
---@return string?
function M.refusal(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if vim.bo[buffer].buftype ~= '' or name == '' or name:match('^%a[%w+.-]*://') then
    return 'this buffer is not a local file'
  elseif vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer)) > MAX_BYTES then
    return 'this file is over 2 MB'
  end
end

--- The server of a buffer's project, which is started if there is none.
---@param buffer integer
---@return coedpilot.Server
function M.ensure_server(buffer)
  local root = root_of(buffer)
  M.servers[root] = M.servers[root] or Server.start(root, problems.forward_all)
  return M.servers[root]
end

---@param buffer integer
function M.attach(buffer)
  if M.refusal(buffer) then
    return
  end
  local server = M.ensure_server(buffer)
  vim.b[buffer].coedpilot_root = server.root
  if server.client then
    vim.lsp.buf_attach_client(buffer, server.client.id)
  end
end

---@param buffer integer
function M.has_followed_filetype(buffer)
  return config.is_set_up and vim.list_contains(config.options.filetypes, vim.bo[buffer].filetype)
end

function M.attach_all()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and M.has_followed_filetype(buffer) then
      M.attach(buffer)
    end
  end
end

function M.stop_all()
  for root, server in pairs(M.servers) do
    server:stop()
    M.servers[root] = nil
  end
end

--- The server that a buffer was attached to. It reads no files, so a status line can call it.
---@param buffer integer
---@return coedpilot.Server?
function M.attached_server(buffer)
  return M.servers[vim.b[buffer].coedpilot_root]
end

--- The server of a buffer's project; for a special buffer, that of the current directory.
---@param buffer integer
---@return coedpilot.Server?
function M.server_for(buffer)
  return M.attached_server(buffer) or M.servers[root_of(buffer)]
end

return M
