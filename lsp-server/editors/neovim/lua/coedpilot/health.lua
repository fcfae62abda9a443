-- :checkhealth coedpilot
local config = require('coedpilot.config')
local projects = require('coedpilot.projects')
local status = require('coedpilot.status')

local M = {}

local function check_set_up()
  if config.is_set_up then
    vim.health.ok('setup() has been called')
  else
    vim.health.error('setup() has not been called', "Add require('coedpilot').setup() to init.lua.")
  end
  local program = config.options.cmd[1]
  if vim.fn.executable(program) == 1 then
    vim.health.ok('The server is run by ' .. vim.fn.exepath(program))
  else
    vim.health.error(program .. ' was not found', 'Put it on the PATH, or set cmd in setup().')
  end
end

local function check_servers()
  if not next(projects.servers) then
    vim.health.info('No server runs. One starts with a file of type ' .. table.concat(config.options.filetypes, ', '))
  end
  for root, server in vim.spairs(projects.servers) do
    local line = ('%s: %s'):format(root == '' and 'Files outside a project' or root, status.of_server(server))
    if server.state == 'failed' then
      vim.health.error(line, "The server's own output is in " .. vim.lsp.log.get_filename())
    elseif server.cause then
      vim.health.warn(line)
    else
      vim.health.ok(line)
    end
  end
end

function M.check()
  vim.health.start('CoEdPilot')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end
  check_set_up()
  check_servers()
end

return M
