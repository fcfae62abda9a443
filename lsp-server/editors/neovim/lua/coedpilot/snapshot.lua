-- What a server could know when it was asked, to tell later whether its edits are for the texts that are there.
local encodings = require('coedpilot.encodings')

local M = {}

---@class coedpilot.Snapshot
---@field root string The server's
---@field changedticks table<integer, integer> Of the buffers that it followed. Versions start anew with each load.
---@field seconds number Since 1970

---@param server coedpilot.Server
---@return coedpilot.Snapshot
function M.take(server)
  local changedticks = {}
  for buffer in pairs(server.client and server.client.attached_buffers or {}) do
    changedticks[buffer] = vim.b[buffer].changedtick
  end
  local seconds, microseconds = vim.uv.gettimeofday()
  return { root = server.root, changedticks = changedticks, seconds = seconds + microseconds / 1e6 }
end

--- Why an edit of a document that the server had open is not for its buffer, if so.
---@param snapshot coedpilot.Snapshot
---@param buffer integer
---@param version integer
---@return string? fault
function M.check_version(snapshot, buffer, version)
  if
    not vim.api.nvim_buf_is_loaded(buffer)
    or snapshot.changedticks[buffer] ~= vim.b[buffer].changedtick
    or vim.lsp.util.buf_versions[buffer] > version
  then
    return 'has changed'
  end
end

--- Why an edit of a file that the server read from disk is not for that file, if so.
---@param snapshot coedpilot.Snapshot
---@param path string
---@return string? fault
function M.check_file(snapshot, path)
  local stat, real_path = vim.uv.fs_stat(path), vim.uv.fs_realpath(path)
  local root = vim.uv.fs_realpath(snapshot.root)
  if not (stat and real_path and stat.type == 'file') then
    return 'no longer exists'
  elseif not (root and vim.fs.relpath(root, real_path)) then
    return 'is outside the project'
  elseif not vim.uv.fs_access(path, 'R') then
    return 'cannot be read'
  elseif stat.ctime.sec + stat.ctime.nsec / 1e9 >= snapshot.seconds then
    return 'has changed on disk'
  end
end

---@param bytes string
local function is_utf8(bytes)
  local rest = bytes
  for length, first_byte in ipairs({ '[\194-\223]', '[\224-\239]', '[\240-\244]' }) do
    rest = rest:gsub(first_byte .. ('[\128-\191]'):rep(length), ' ')
  end
  return not rest:find('[\128-\255]')
end

--- Why a buffer is not what the server made of its file, if so.
---@param buffer integer
---@return string? fault
function M.check_buffer(buffer)
  local file = assert(io.open(vim.api.nvim_buf_get_name(buffer), 'rb'))
  local bytes = file:read('*a')
  file:close()
  if vim.startswith(bytes, '\255\254') or vim.startswith(bytes, '\254\255') then
    bytes = vim.iconv(bytes, 'utf-16', 'utf-8') or bytes
  elseif not is_utf8(bytes) then
    -- If the server took another encoding, the fix's diff shows it wherever that matters.
    bytes = encodings.decode(buffer, bytes)
  end
  local function comparable(text)
    return (text:gsub('^\239\187\191', ''):gsub('\r\n?', '\n'):gsub('[^\n]$', '%0\n'))
  end
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n') .. '\n'
  if comparable(text) ~= comparable(bytes == '' and '\n' or bytes) then
    return vim.bo[buffer].modified and 'has unsaved changes that the fix was not written for'
      or 'is not in its buffer as the server read it from disk'
  end
end

return M
