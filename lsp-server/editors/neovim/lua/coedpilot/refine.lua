-- Addresses a comment that the user types. An LLM can take minutes over it, so the user may move on meanwhile.
local message = require('coedpilot.message')
local offer = require('coedpilot.offer')
local snapshots = require('coedpilot.snapshot')

local M = {}

---@class coedpilot.Selection
---@field server coedpilot.Server
---@field buffer integer
---@field changedtick integer The buffer's, when the lines were chosen
---@field range lsp.Range

---@class coedpilot.Refinement
---@field intention string
---@field options coedpilot.Fix[]
---@field message string

---@param selection coedpilot.Selection
---@param answer coedpilot.Refinement
---@param snapshot coedpilot.Snapshot
local function receive(selection, answer, snapshot)
  local buffer = selection.buffer
  local understood = vim.trim(('understood as: %s. %s'):format(answer.intention, answer.message))
  if #answer.options == 0 then
    message.info(understood)
  elseif not vim.api.nvim_buf_is_loaded(buffer) or vim.b[buffer].changedtick ~= selection.changedtick then
    message.warn(understood .. ' Not offered, as the buffer has changed.')
  elseif buffer == vim.api.nvim_get_current_buf() then
    message.info(understood)
    local fixes = { reason = answer.intention, range = selection.range, fixes = answer.options }
    offer.present(selection.server, fixes, snapshot)
  else
    message.info(('%s The fix shows when you return to %s.'):format(understood, vim.fn.bufname(buffer)))
    vim.api.nvim_create_autocmd('BufEnter', {
      buffer = buffer,
      once = true,
      -- The cursor gets its place only after the event.
      callback = vim.schedule_wrap(function()
        receive(selection, answer, snapshot)
      end),
    })
  end
end

---@param server coedpilot.Server
---@param range lsp.Range In the current buffer
---@param comment? string Nil to ask for it
function M.request(server, range, comment)
  local buffer = vim.api.nvim_get_current_buf()
  local uri = vim.uri_from_bufnr(buffer)
  ---@type coedpilot.Selection
  local selection = { server = server, buffer = buffer, changedtick = vim.b.changedtick, range = range }
  ---@param text? string
  local function send(text)
    if text and vim.trim(text) ~= '' then
      message.info('working on the comment')
      server:when_ready(function()
        local snapshot = snapshots.take(server)
        server:request('coedpilot/refine', { uri = uri, range = range, comment = text }, function(answer)
          receive(selection, answer, snapshot)
        end)
      end)
    end
  end
  offer.close()
  if comment then
    send(comment)
  else
    vim.ui.input({ prompt = 'Comment: ' }, send)
  end
end

return M
