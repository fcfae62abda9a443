-- Tells the user something.
local M = {}

---@param text string
function M.info(text)
  vim.notify('CoEdPilot: ' .. text, vim.log.levels.INFO)
end

---@param text string
function M.warn(text)
  vim.notify('CoEdPilot: ' .. text, vim.log.levels.WARN)
end

return M
