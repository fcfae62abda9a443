-- The user's options.
local M = {}

---@class coedpilot.Options
---@field cmd? string[] The command that runs the server
---@field filetypes? string[] Buffers of these types are followed
---@field root_markers? string[] Files or folders that mark the root of a project
---@field settings? table<string, any> The server's settings, without their prefix

local defaults = {
  cmd = { 'coedpilot', 'lsp' },
  filetypes = {
    'c',
    'cpp',
    'cs',
    'go',
    'java',
    'javascript',
    'javascriptreact',
    'kotlin',
    'php',
    'python',
    'ruby',
    'rust',
    'typescript',
    'typescriptreact',
  },
  root_markers = { '.git' },
  settings = {},
}

M.options = defaults
M.is_set_up = false

---@param options coedpilot.Options
function M.set(options)
  for name, value in pairs(options) do
    if not defaults[name] then
      error(('CoEdPilot has no option %q'):format(name), 0)
    end
    vim.validate(name, value, 'table')
  end
  local merged = vim.tbl_extend('force', defaults, options)
  vim.validate('cmd[1]', merged.cmd[1], 'string')
  M.options = merged
  M.is_set_up = true
end

return M
