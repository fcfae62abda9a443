# docs/protocol.md: the extensions.
alsoAsCommands: true
parts:
  - &line0 {start: {line: 0, character: 0}, end: {line: 1, character: 0}}
  - &line4 {start: {line: 4, character: 0}, end: {line: 5, character: 0}}
  - &caret {start: {line: 4, character: 6}, end: {line: 4, character: 6}}
  - &anyRange {start: {line: <integer>, character: <integer>}, end: {line: <integer>, character: <integer>}}
  - &loans "${uri}/loans.py"
  - &reviews "${uri}/reviews.py"
  - &catalog "${uri}/catalog.py"
  - &diff "-    book = catalog.fetch_book(isbn)\n+    book = catalog.load_book(isbn)\n"
  - &fix
    title: "Change to: book = catalog.load_book(isbn)"
    confidence: <probability>
    diff: *diff
    edit: {documentChanges: [{textDocument: {uri: *loans}, edits: [{range: *anyRange, newText: ~load}]}]}
  - &done {result: null}
  - &noEdits {result: {edits: []}}
steps:
  - lsp: [lsp, --automatic=false]
  - request: initialize
    params: {rootUri: "${uri}", capabilities: {workspace: {workspaceEdit: {documentChanges: true}}}}
  - {notify: initialized, params: {}, awaits: {coedpilot/status: {state: ready, message: "", device: cpu}}}
  - notify: textDocument/didOpen
    params: {textDocument: {uri: *catalog, languageId: python, version: 1, text: "def fetch_book(isbn):\n    return shelves.get(isbn)\n"}}

  - {notify: coedpilot/origin, params: {kind: user}}
  - notify: textDocument/didChange
    params: {textDocument: {uri: *catalog, version: 2}, contentChanges: [{text: "def load_book(isbn):\n    return shelves.get(isbn)\n"}]}
  # Were rounds automatic, one would have begun by then, and coedpilot/edits waits for it.
  - idle: 700
  - request: coedpilot/edits
    gives: {result: {edits: [{id: <string as edit>, uri: *catalog, range: *line0, before: "def fetch_book(isbn):\n", after: "def load_book(isbn):\n"}]}}
  - {request: coedpilot/standing, gives: {result: {locations: []}}}
  - {request: coedpilot/locations, params: {limit: 1}, gives: {result: {locations: {<size>: 1}}}}
  - request: coedpilot/locations
    gives:
      result:
        locations:
          - &location {id: <string as id>, uri: *loans, version: null, range: *line4, kind: replace,
                       confidence: <probability>, flagged: true, reason: <string>}
  - request: coedpilot/predict
    gives: *done
    awaits: {coedpilot/status: {state: working}, textDocument/publishDiagnostics: {uri: *loans, diagnostics: [{data: {id: "${id}"}}]}}
  - request: coedpilot/standing
    gives:
      result:
        locations: [{location: *location, goesWith: [<string>], previews: [{title: "~Change to: ", diff: *diff}]}]
  - request: coedpilot/options
    params: {uri: *loans, range: *line4}
    gives: {result: {options: {<first>: {newText: "    book = catalog.load_book(isbn)\n", confidence: <probability>}}}}
  - request: coedpilot/options
    params: {uri: *loans, range: {start: {line: 5, character: 0}, end: {line: 6, character: 0}}, count: 1}
    gives: {result: {options: {<not>: {<size>: 3}}}}
  - {request: coedpilot/options, params: {uri: *loans, range: *line4, count: 0}, gives: {error: {code: -32602, message: <string>}}}
  - request: coedpilot/fixes
    params: {uri: *loans, range: *caret}
    gives: &fixes {result: {id: "${id}", range: *line4, reason: <string>, fixes: [*fix]}}
  - {request: coedpilot/fixes, params: {uri: *loans, id: "${id}"}, gives: *fixes}

  - notify: textDocument/didOpen
    params:
      textDocument:
        {uri: *loans, languageId: python, version: 7, text: "import catalog\n\n\ndef lend(isbn, reader):\n    book = catalog.fetch_book(isbn)\n    return Loan(book, reader)\n"}
  - {notify: textDocument/didFocus, params: {textDocument: {uri: *loans}}}
  - request: textDocument/copilotInlineEdit
    params: {textDocument: {uri: *loans, version: 7}, position: {line: 0, character: 0}}
    gives: {result: {edits: [{text: ~load, range: *anyRange, textDocument: {uri: *loans, version: 7}, command: {title: <string>, command: coedpilot.accepted}}]}}
  - {notify: textDocument/didShowInlineEdit, params: {item: {}}}
  - {request: textDocument/copilotInlineEdit, params: {textDocument: {uri: *loans, version: 6}}, gives: *noEdits}

  - {request: coedpilot/dismiss, params: {id: "${id}"}, gives: *done}
  - request: coedpilot/locations
    gives: {result: {locations: {<all>: [[{uri: *reviews}]], <not>: [{uri: *loans, range: *line4}]}}}
  - {request: coedpilot/forget, params: {id: "${edit}"}, gives: *done}
  - {request: coedpilot/edits, gives: *noEdits}

  - {notify: coedpilot/origin, params: {kind: reload}}
  - notify: textDocument/didChange
    params: {textDocument: {uri: *catalog, version: 3}, contentChanges: [{text: "def find_book(isbn):\n    return shelves.get(isbn)\n"}]}
  - {request: coedpilot/edits, gives: *noEdits}
  - {notify: coedpilot/origin, params: {kind: cleanUp}}
  - notify: textDocument/didChange
    params: {textDocument: {uri: *catalog, version: 4}, contentChanges: [{text: "def fetch_book(isbn):\n    return shelves.get(isbn)\n"}]}
  - {request: coedpilot/edits, gives: *noEdits}
  - {notify: coedpilot/origin, params: {kind: refactoring}}
  - notify: textDocument/didChange
    params: {textDocument: {uri: *catalog, version: 5}, contentChanges: [{text: "def fetch_book(code):\n    return shelves.get(code)\n"}]}
  - request: coedpilot/edits
  - notify: textDocument/didChange
    params: {textDocument: {uri: *loans, version: 8}, contentChanges: [{range: *line0, text: "import books\n"}]}
  - {request: coedpilot/edits, gives: {result: {edits: {<size>: 1, <first>: {places: 2}}}}}
  - {request: coedpilot/reset, gives: *done}
  - {request: coedpilot/edits, gives: *noEdits}

  - request: coedpilot/refine
    params: {uri: *loans, range: *caret, comment: rename fetch_book to load_book}
    gives: {result: {category: general, intention: ~load_book, message: "", options: [*fix]}}
  - write: {../comments.json: [{path: catalog.py, line: 1, body: Who calls this}, {path: gone.py, line: 1, body: Hm}]}
  - request: coedpilot/comments
    params: {uri: "${scratchUri}/comments.json"}
    gives: {result: {loaded: 1, skipped: [~gone.py]}}
    awaits: {textDocument/publishDiagnostics: {uri: *catalog, diagnostics: [{code: review, range: *line0, message: ~Who calls this}]}}
  - request: coedpilot/clearComments
    gives: *done
    awaits: {textDocument/publishDiagnostics: {uri: *catalog, diagnostics: []}}

  - request: coedpilot/locations
    params: {description: rename fetch_book to load_book, uris: [*catalog]}
    gives: {result: {locations: {<all>: [[{uri: *catalog, version: 5, range: {start: {line: 0}}}]], <not>: [{uri: *reviews}]}}}
  - {request: coedpilot/describe, params: {text: rename fetch_book to load_book}, gives: *done}
  - {request: coedpilot/locations, gives: {result: {locations: [{uri: *reviews, range: *line4}]}}}
  - {request: coedpilot/reset, gives: *done}
  - {request: coedpilot/locations, gives: {result: {locations: []}}}

  # A compiler's error makes a guess on its line likelier.
  - {notify: coedpilot/origin, params: {kind: user}}
  - {read: mail.py, gives: {text: <string as mail>}}
  - {notify: textDocument/didOpen, params: {textDocument: {uri: "${uri}/mail.py", languageId: python, version: 1, text: "${mail}"}}}
  - notify: textDocument/didChange
    params:
      textDocument: {uri: "${uri}/mail.py", version: 2}
      contentChanges: [{range: {start: {line: 1, character: 12}, end: {line: 1, character: 12}}, text: ing}]
  - request: coedpilot/locations
    gives: {result: {locations: [{uri: "${uri}/post.py", range: &line1 {start: {line: 1, character: 0}, end: {line: 2, character: 0}}, confidence: <probability as plain>}]}}
  - notify: coedpilot/problems
    params: {uri: "${uri}/post.py", diagnostics: [{range: *line1, severity: 1, message: log has no warn}]}
  - request: coedpilot/locations
    gives: {result: {locations: [{uri: "${uri}/post.py", range: *line1, confidence: {<above>: "${plain}"}}]}}
