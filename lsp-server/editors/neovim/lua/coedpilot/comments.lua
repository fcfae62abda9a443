-- Has a server turn a file of review comments into flags.
local message = require('coedpilot.message')

local M = {}

---@param answer { loaded: integer, skipped: string[] }
local function report(answer)
  local loaded = ('%d %s loaded'):format(answer.loaded, answer.loaded == 1 and 'comment' or 'comments')
  if #answer.skipped == 0 then
    message.info(loaded)
  else
    message.warn(('%s, %d skipped:\n%s'):format(loaded, #answer.skipped, table.concat(answer.skipped, '\n')))
  end
end

---@param server coedpilot.Server
---@param file string
function M.load(server, file)
  local path = vim.fs.normalize(vim.fs.abspath(file), { expand_env = false })
  message.info('loading the comments')
  server:when_ready(function()
    server:request('coedpilot/comments', { uri = vim.uri_from_fname(path) }, report)
  end)
end

---@param server coedpilot.Server
function M.clear(server)
  server:when_ready(function()
    server:request('coedpilot/clearComments', {}, function()
      message.info('comments cleared')
    end)
  end)
end

return M
