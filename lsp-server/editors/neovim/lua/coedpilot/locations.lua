-- Takes the user to places in the project.
local message = require('coedpilot.message')

local M = {}

---@class coedpilot.Location
---@field uri string
---@field range lsp.Range
---@field confidence number
---@field flagged boolean
---@field reason string

---@param flag vim.Diagnostic
function M.jump_to(flag)
  vim.cmd("normal! m'")
  vim.bo[flag.bufnr].buflisted = true
  local has_switched, failure = pcall(vim.api.nvim_set_current_buf, flag.bufnr)
  if not has_switched then
    message.warn(tostring(failure))
    return
  end
  vim.api.nvim_win_set_cursor(0, { math.min(flag.lnum + 1, vim.fn.line('$')), 0 })
  vim.cmd('normal! ^zv')
end

---@param comments vim.Diagnostic[]
---@param locations coedpilot.Location[]
function M.list(comments, locations)
  local items = vim.tbl_map(function(comment)
    return { bufnr = comment.bufnr, lnum = comment.lnum + 1, text = comment.message }
  end, comments)
  for _, location in ipairs(locations) do
    table.insert(items, {
      filename = vim.uri_to_fname(location.uri),
      lnum = location.range.start.line + 1,
      text = ('%.0f%%%s  %s'):format(location.confidence * 100, location.flagged and ' flagged' or '', location.reason),
    })
  end
  vim.fn.setqflist({}, ' ', { title = 'CoEdPilot', items = items })
  if vim.fn.getcmdwintype() == '' then
    -- The user may be typing by now, so the focus stays.
    local window = vim.api.nvim_get_current_win()
    vim.cmd('botright copen')
    vim.api.nvim_set_current_win(window)
  end
end

return M
