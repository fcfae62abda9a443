# docs/protocol.md: the standard messages, for a client that declares all that the server uses.
parts:
  - &line4 {start: {line: 4, character: 0}, end: {line: 5, character: 0}}
  - &loans "${uri}/loans.py"
  - &catalog "${uri}/catalog.py"
  - &flag {range: *line4, source: coedpilot, severity: 2, data: {id: <string>, kind: replace, confidence: <probability>}}
  - &resolved
    result:
      edit: {documentChanges: [{textDocument: {uri: *loans, version: 7}, edits: [{range: {start: {line: 4}}, newText: ~load}]}]}
      command: {command: coedpilot.accepted}
  - &other {uri: "${scratchUri}/other", name: other}
steps:
  - lsp: [lsp]
  - answer: {workspace/configuration: [{severity: warning}]}
  - request: initialize
    params:
      workspaceFolders: [{uri: "${uri}", name: project}]
      trace: verbose
      capabilities:
        window: {workDoneProgress: true}
        workspace:
          configuration: true
          didChangeConfiguration: {dynamicRegistration: true}
          didChangeWatchedFiles: {dynamicRegistration: true}
          diagnostics: {refreshSupport: true}
          workspaceEdit: {documentChanges: true}
        textDocument:
          diagnostic: {}
          hover: {contentFormat: [markdown]}
          codeAction: {dataSupport: true, resolveSupport: {properties: [edit]}}
    gives:
      result:
        capabilities:
          codeActionProvider: {resolveProvider: true}
          diagnosticProvider: {identifier: coedpilot, interFileDependencies: true, workspaceDiagnostics: true}
  - notify: initialized
    params: {}
    awaits:
      client/registerCapability:
        registrations:
          - {id: <string>, method: workspace/didChangeWatchedFiles, registerOptions: {watchers: [{globPattern: "**/*"}]}}
          - {id: <string>, method: workspace/didChangeConfiguration, registerOptions: {section: coedpilot}}
      workspace/configuration: &section {items: [{section: coedpilot}]}
      window/workDoneProgress/create: {token: <string>}
      $/progress: [{token: <string>, value: {kind: begin, title: CoEdPilot, percentage: <integer>}},
                   {value: {kind: report, message: <string>, percentage: <integer>}},
                   {value: {kind: end}}]
      $/logTrace: {message: "~ ms"}

  - {read: loans.py, gives: {text: <string as loans>}}
  - {notify: textDocument/didOpen, params: {textDocument: {uri: *loans, languageId: python, version: 7, text: "${loans}"}}}
  - notify: textDocument/didOpen
    params: {textDocument: {uri: *catalog, languageId: python, version: 1, text: "def fetch_book(isbn):\n    return shelves.get(isbn)\n"}}
  - notify: textDocument/didChange
    params: {textDocument: {uri: *catalog, version: 2}, contentChanges: [{text: "def load_book(isbn):\n    return shelves.get(isbn)\n"}]}
    awaits: {workspace/diagnostic/refresh: {}}
  - request: coedpilot/predict
  - {request: textDocument/diagnostic, params: {textDocument: {uri: *loans}}, gives: {result: {kind: full, items: [*flag]}}}
  - request: workspace/diagnostic
    params: {previousResultIds: []}
    gives: {result: {items: [{kind: full, uri: *loans, version: 7, items: [*flag]}]}}
  - request: textDocument/hover
    params: {textDocument: {uri: *loans}, position: {line: 4, character: 9}}
    gives: {result: {contents: {kind: markdown, value: "~```diff"}}}
  - request: textDocument/codeAction
    params: {textDocument: {uri: *loans}, range: *line4, context: {diagnostics: [], only: [quickfix]}}
    gives: {result: {<all>: [[{<all>: [<object as fix>], title: "~Change to: ", edit: <absent>}]], <not>: [{kind: refactor.rewrite}]}}
  - {request: codeAction/resolve, params: "${fix}", gives: *resolved}
  - request: textDocument/codeAction
    params:
      textDocument: {uri: *loans}
      range: {start: {line: 4, character: 6}, end: {line: 4, character: 6}}
      context: {diagnostics: [], triggerKind: 1}
    gives: {result: [{<all>: [<object as rewrite>], title: Suggest an edit here}]}
  - {request: codeAction/resolve, params: "${rewrite}", gives: *resolved}
  - notify: textDocument/didChange
    params: {textDocument: {uri: *loans, version: 8}, contentChanges: [{range: *line4, text: "    book = None\n"}]}
  - {request: codeAction/resolve, params: "${fix}", gives: {error: {code: -32801}}}

  - write: {../other/shop.py: "import catalog\n\nbook = catalog.fetch_book(isbn)\n"}
  - {notify: workspace/didChangeWorkspaceFolders, params: {event: {added: [*other], removed: []}}}
  - {request: coedpilot/locations, gives: {result: {locations: &shop [{uri: "${scratchUri}/other/shop.py"}]}}}
  - {notify: workspace/didChangeWorkspaceFolders, params: {event: {added: [], removed: [*other]}}}
  - {request: coedpilot/locations, gives: {result: {locations: {<not>: *shop}}}}
  - {notify: workspace/didChangeConfiguration, params: {settings: null}, awaits: {workspace/configuration: *section}}

  - write:
      ../comments.json:
        - {path: post.py, line: 2, body: "```suggestion\n```"}
        - {path: post.py, line: 1, body: "```suggestion\ndef send_post(reader, text):\n    check(reader)\n```"}
  - {request: coedpilot/comments, params: {uri: "${scratchUri}/comments.json"}}
  - request: textDocument/codeAction
    params: {textDocument: {uri: "${uri}/post.py"}, range: {start: {line: 0, character: 0}, end: {line: 3, character: 0}}, context: {diagnostics: []}}
    gives: {result: [{title: "~Insert: "}, {title: "~Delete: "}, {title: Dismiss this comment}]}
