# docs/protocol.md: the standard messages, for a client that declares almost nothing.
parts:
  - &line0 {start: {line: 0, character: 0}, end: {line: 1, character: 0}}
  - &line4 {start: {line: 4, character: 0}, end: {line: 5, character: 0}}
  - &loans "${uri}/loans.py"
  - &reviews "${uri}/reviews.py"
  - &catalog "${uri}/catalog.py"
  - &edits [{range: {start: {line: 4, character: <integer>}, end: {line: <integer>, character: <integer>}}, newText: ~load}]
  - &files {filters: [{scheme: file, pattern: {glob: "**/*"}}]}
  - &round {$/logTrace: {message: "~round: "}}
steps:
  - lsp: [lsp, --stdio]
  - {request: coedpilot/edits, gives: {error: {code: -32002}}}
  - request: initialize
    params: {processId: null, rootUri: "${uri}", capabilities: {workspace: {applyEdit: true}}}
    gives:
      result:
        serverInfo: {name: coedpilot, version: <string>}
        capabilities:
          positionEncoding: utf-16
          textDocumentSync: {openClose: true, change: 2, save: true}
          hoverProvider: true
          codeActionProvider: {codeActionKinds: [quickfix, refactor.rewrite]}
          diagnosticProvider: <absent>
          executeCommandProvider:
            commands: [coedpilot.accepted, coedpilot.clearComments, coedpilot.comments, coedpilot.describe, coedpilot.dismiss,
                       coedpilot.edits, coedpilot.fixes, coedpilot.forget, coedpilot.locations, coedpilot.options,
                       coedpilot.predict, coedpilot.refine, coedpilot.reset, coedpilot.standing, coedpilot.suggest]
          workspace:
            workspaceFolders: {supported: true, changeNotifications: true}
            fileOperations: {didCreate: *files, didRename: *files, didDelete: *files}
  - {notify: initialized, params: {}, awaits: {coedpilot/status: {state: starting}}}
  - {notify: $/setTrace, params: {value: messages}, awaits: {coedpilot/status: {state: indexing}}}
  - notify: textDocument/didOpen
    params: {textDocument: {uri: *catalog, languageId: python, version: 1, text: "def fetch_book(isbn):\n    return shelves.get(isbn)\n"}}
  - notify: textDocument/didChange
    params:
      textDocument: {uri: *catalog, version: 2}
      contentChanges: [{range: {start: {line: 0, character: 4}, end: {line: 0, character: 9}}, text: load}]
    awaits:
      textDocument/publishDiagnostics:
        uri: *loans
        diagnostics:
          - &flag
            range: *line4
            source: coedpilot
            severity: 3
            message: <string>
            data: {id: <string>, kind: replace, confidence: <probability>}
            relatedInformation: [{location: {uri: *catalog, range: *line0}, message: <string>}]
  - request: coedpilot/predict
  - request: textDocument/hover
    params: {textDocument: {uri: *loans}, position: {line: 4, character: 9}}
    gives: {result: {contents: {kind: plaintext, value: "~+    book = catalog.load_book(isbn)"}}}
  - request: textDocument/codeAction
    params: {textDocument: {uri: *loans}, range: *line4, context: {diagnostics: []}}
    gives:
      result:
        - title: "Change to: book = catalog.load_book(isbn)"
          kind: quickfix
          isPreferred: true
          diagnostics: [*flag]
          edit: {changes: {*loans : *edits}}
          command: {title: <string>, command: coedpilot.accepted}
        - {title: Apply to all 2 places that are flagged, kind: quickfix, edit: {changes: {*loans : *edits, *reviews : *edits}}}
        - {title: Dismiss this suggestion, kind: quickfix, command: {command: coedpilot.dismiss, arguments: [{id: <string>}]}}
        - {title: Suggest an edit here, kind: refactor.rewrite, command: {command: coedpilot.suggest, arguments: [&place {uri: *loans, range: *line4}]}}
  - request: workspace/executeCommand
    params: {command: coedpilot.suggest, arguments: [*place]}
    awaits: {workspace/applyEdit: {label: <string>, edit: {changes: {*loans : *edits}}}, <<: *round}

  # Each of these starts a round.
  - {request: workspace/executeCommand, params: {command: coedpilot.accepted}, gives: {result: null}, awaits: *round}
  - {notify: workspace/didChangeWatchedFiles, params: {changes: [{uri: *loans, type: 2}]}, awaits: *round}
  - {notify: workspace/didCreateFiles, params: {files: [{uri: *loans}]}, awaits: *round}
  - {notify: workspace/didRenameFiles, params: {files: [{oldUri: "${uri}/old.py", newUri: *loans}]}, awaits: *round}
  - {notify: workspace/didDeleteFiles, params: {files: [{uri: "${uri}/old.py"}]}, awaits: *round}
  - {notify: textDocument/didSave, params: {textDocument: {uri: *catalog}}, awaits: *round}

  # The rename never reached the disk.
  - notify: textDocument/didClose
    params: {textDocument: {uri: *catalog}}
    awaits: {textDocument/publishDiagnostics: {uri: *loans, diagnostics: []}}
  - {notify: textDocument/didOpen, params: {textDocument: {uri: "untitled:1", languageId: python, version: 1, text: "a = 1\n"}}}
  - {notify: textDocument/didChange, params: {textDocument: {uri: "untitled:1", version: 2}, contentChanges: [{text: "a = 2\n"}]}}
  - {request: coedpilot/edits, gives: {result: {edits: [{uri: "untitled:1", after: "a = 2\n"}]}}}

  - {request: shutdown, params: null, gives: {result: null}}
  - {notify: exit, params: null}
  - {ended: , gives: {exit: 0}}

  - lsp: [lsp, --diagnostics=pull]
  - request: initialize
    params: {capabilities: {general: {positionEncodings: [utf-8]}}}
    gives: {result: {capabilities: {positionEncoding: utf-8, diagnosticProvider: <object>}}}
  - {hangUp: , gives: {exit: 1}}
  - lsp: [lsp, --diagnostics=pull, --enabled=false]
  - request: initialize
    params: {capabilities: {general: {positionEncodings: [utf-32]}}, initializationOptions: {diagnostics: push}}
    gives: {result: {capabilities: {positionEncoding: utf-32, diagnosticProvider: <absent>}}}
  - {notify: initialized, params: {}, awaits: {coedpilot/status: {state: "off"}}}
