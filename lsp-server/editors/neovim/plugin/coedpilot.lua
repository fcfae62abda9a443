local subcommands = {
  'accept',
  'describe',
  'dismiss',
  'list',
  'next',
  'predict',
  'preview',
  'reset',
  'restart',
  'status',
  'stop',
}

---@param command vim.api.keyset.create_user_command.command_args
local function run(command)
  local coedpilot = require('coedpilot')
  local name, text = command.args:match('^(%S*)%s*(.*)$')
  if name == 'describe' then
    coedpilot.describe(text ~= '' and text or nil)
  elseif name == 'preview' and command.range > 0 then
    coedpilot.preview(command.line1, command.line2)
  elseif vim.list_contains(subcommands, name) and text == '' then
    coedpilot[name]()
  else
    require('coedpilot.message').warn('use :Coedpilot with one of ' .. table.concat(subcommands, ', '))
  end
end

---@param prefix string
local function complete(prefix)
  return vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, subcommands)
end

vim.api.nvim_create_user_command('Coedpilot', run, {
  nargs = '*',
  range = true,
  complete = complete,
  desc = 'Find, preview and accept follow-up edits',
})
