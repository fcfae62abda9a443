# docs/settings.md and docs/llm.md: each setting of an editor, by its effect. Those for a service are in service.yaml.
parts:
  - &line1 {start: {line: 1, character: 0}, end: {line: 2, character: 0}}
  - &mail "${uri}/mail.py"
  - &post "${uri}/post.py"
  - &sms "${uri}/sms.py"
  - &set workspace/didChangeConfiguration
  - &onlyPost {result: {locations: {<all>: [[{uri: *post}]], <not>: [{uri: *sms}]}}}
  - &noFlags {result: {locations: {<not>: [{location: {flagged: true}}]}}}
  - &comment {uri: "${uri}/catalog.py", range: *line1, comment: "Too hasty, the shelves must be locked"}
  - &intention "TEMPLATE: 1\nOLD: shelves.get\nNEW: shelves.pop"
  - &code "```\ndef fetch_book(isbn):\n    return shelves.pop(isbn)\n```"
  - &byLlm {options: [{diff: ~shelves.pop}]}
  - &store "${scratch}/data/coedpilot/examples.jsonl"
  - &storedExample [{body: {messages: [{content: ~shelves.wait}]}}]
  - &llm {llmUrl: "${stub}", examples: *store}
steps:
  - lsp: [lsp, "--llmUrl=${stub}", --llmFollowUps]
  - {request: initialize, params: {rootUri: "${uri}", capabilities: {}}}
  - {notify: initialized, params: {}}
  - {request: coedpilot/options, params: &unsettled {uri: "${uri}/catalog.py", range: *line1}, gives: {calls: [{path: /v1/chat/completions}]}}

  # Flags hold until the editor overrides them.
  - lsp: [lsp, --pause=60000, --severity=hint, "--excludeUris=${uri}/sms.py", --threshold=1]
  - {request: initialize, params: {rootUri: "${uri}", capabilities: {}, initializationOptions: {threshold: 0.1}}}
  - {notify: initialized, params: {}, awaits: {coedpilot/status: {state: ready}}}
  - {read: mail.py, gives: {text: <string as mail>}}
  - {notify: textDocument/didOpen, params: {textDocument: {uri: *mail, languageId: python, version: 1, text: "${mail}"}}}
  - notify: textDocument/didChange
    params: {textDocument: {uri: *mail, version: 2}, contentChanges: [{range: {start: {line: 1, character: 12}, end: {line: 1, character: 12}}, text: ing}]}
  # A round would have begun by then at the default pause, and coedpilot/edits waits for it.
  - idle: 700
  - request: coedpilot/edits
  - {request: coedpilot/standing, gives: *noFlags}
  - {request: coedpilot/locations, gives: *onlyPost}
  - {notify: *set, params: {settings: {coedpilot: {pause: 0, automatic: false}}}}
  - idle: 700
  - request: coedpilot/edits
  - {request: coedpilot/standing, gives: *noFlags}
  - {notify: *set, params: {settings: {coedpilot: {pause: 0}}}}
  - idle: 700
  - request: coedpilot/edits
  - {request: coedpilot/standing, gives: {result: {locations: [{location: {uri: *post, flagged: true}}]}}}
  - request: textDocument/codeAction
    params: {textDocument: {uri: *post}, range: *line1, context: {diagnostics: []}}
    gives: {result: [{diagnostics: [{severity: 4}]}]}

  # They can stand at the top, with or without the prefix.
  - {notify: *set, params: {settings: {pause: 0, severity: error}}, awaits: {textDocument/publishDiagnostics: {diagnostics: [{severity: 1}]}}}
  - {notify: *set, params: {settings: {pause: 0, coedpilot.severity: information}}, awaits: {textDocument/publishDiagnostics: {diagnostics: [{severity: 3}]}}}
  - {notify: *set, params: {settings: {pause: 0, severity: hint}}, awaits: {textDocument/publishDiagnostics: {diagnostics: [{severity: 4}]}}}
  - {notify: *set, params: {settings: {threshold: high}}, awaits: {window/showMessage: {type: 2, message: ~threshold}}}

  - {notify: *set, params: {settings: {threshold: 1, excludeUris: []}}}
  - {request: coedpilot/locations, gives: {result: {locations: [{uri: *sms, range: *line1, flagged: false}]}}}
  - {notify: *set, params: {settings: {excludeUris: [], exclude: [sms.*]}}}
  - {request: coedpilot/locations, gives: *onlyPost}

  - {notify: *set, params: {settings: {<<: *llm, llmModel: by-setting, llmKey: by-setting, llmStrategy: direct}}}
  - request: coedpilot/refine
    params: *comment
    replies: [*code]
    gives:
      result: *byLlm
      calls: {<size>: 1, <first>: {path: /v1/chat/completions, authorization: Bearer by-setting, body: {model: by-setting}}}
  - {notify: *set, params: {settings: {<<: *llm, llmStrategy: simple}}}
  - {request: coedpilot/refine, params: *comment, replies: [*intention, *code], gives: {result: *byLlm, calls: {<size>: 2, <not>: *storedExample}}}
  - {notify: *set, params: {settings: {<<: *llm, llmStrategy: retrieved}}}
  - {request: coedpilot/refine, params: *comment, replies: [*intention, *code], gives: {result: *byLlm, calls: *storedExample}}
  - {notify: *set, params: {settings: {<<: *llm, llmStrategy: generated}}}
  - {request: coedpilot/refine, params: *comment, replies: [*intention, An example, *code], gives: {result: *byLlm, calls: {<size>: 3}}}
  - {request: coedpilot/options, params: *unsettled, gives: {result: <object>, calls: []}}
  - {notify: *set, params: {settings: {<<: *llm, llmFollowUps: true}}}
  - {request: coedpilot/options, params: *unsettled, replies: [*code], gives: {result: {options: [{newText: ~shelves.pop}]}}}
  - {notify: *set, params: {settings: {<<: *llm, llmTimeout: 1}}}
  - {request: coedpilot/refine, params: *comment, replies: [null], gives: {result: {message: ~within 1 s}}}

  - {notify: *set, params: {settings: {learn: true, examples: "${scratch}/learnt.jsonl"}}}
  - {request: coedpilot/refine, params: {uri: *mail, range: *line1, comment: "```suggestion\n    log.error(reader)\n```"}}
  - notify: textDocument/didChange
    params: {textDocument: {uri: *mail, version: 3}, contentChanges: [{range: *line1, text: "    log.error(reader)\n"}]}
  - request: coedpilot/predict
  - {read: ../learnt.jsonl, gives: {lines: [{after: ~log.error(reader)}]}}

  # This endpoint never answers, so only the cancellation can end the request.
  - {notify: *set, params: {settings: {llmUrl: "${stub}/silent", llmTimeout: 3600}}}
  - {request: coedpilot/refine, params: *comment, replies: [null], cancelled: true, gives: {error: {code: -32800}}}

  - notify: *set
    params: {settings: {model: "${scratch}/no-pack"}}
    awaits: {coedpilot/status: {state: failed, message: ~no-pack}, window/showMessage: {type: 1, message: ~no-pack}}
  - notify: *set
    params: {settings: {device: gpu, libtorch: "${scratch}/no-torch"}}
    awaits: {coedpilot/status: {state: failed, message: ~no-torch}}
  - {notify: *set, params: {settings: {enabled: false}}, awaits: {coedpilot/status: {state: "off"}}}
  - {request: coedpilot/locations, gives: {error: {code: -32803}}}
