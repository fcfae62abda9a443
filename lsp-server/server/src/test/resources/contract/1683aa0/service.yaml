# docs/service.md: the routes, and the flags and settings of both ends.
parts:
  - &token {Authorization: Bearer by-variable}
  - &prompt
    description: ""
    priors:
      - {path: catalog.py, above: [""], before: ["def fetch_book(isbn):"], below: ["    return shelves.get(isbn)"], after: ["def load_book(isbn):"]}
  - &window {path: loans.py, lines: [{text: import catalog, edited: false}, {text: book = fetch_book(isbn), edited: false}]}
  - &place {path: loans.py, above: [import catalog], before: [book = fetch_book(isbn)], below: [], after: []}
  - &question {prompt: *prompt, window: *window, place: *place}
  - &label {keep: <probability>, insert: <probability>, replace: <probability>}
  - &error {error: <string>}
  - &gpuService {name: elsewhere, device: gpu, budget: 2800}
steps:
  - serve: [serve, --port=0, --host=localhost, --maxRequest=16]
    env: &variable {COEDPILOT_SERVICE_TOKEN: by-variable}
    gives: {url: {<all>: [<string as service>, "~http://localhost:"], <not>: "~:8717"}}

  - {http: "GET ${service}/health", gives: {status: 200, json: {status: ok}}}
  - http: GET ${service}/v1/model
    headers: *token
    gives: {status: 200, json: {name: <string>, device: cpu, budget: 2800}}
  - http: POST ${service}/v1/locate
    headers: {<<: *token, Prefer: wait=600}
    body: {groups: [{prompt: *prompt, windows: [*window]}], unknownField: 1}
    gives: {status: 200, json: {labels: {<size>: 1, <first>: {<size>: 2, <first>: *label}}}}
  - http: POST ${service}/v1/generate
    headers: *token
    body: {question: *question, count: 1}
    gives: {status: 200, json: {answers: {<size>: 1, <first>: {lines: [book = load_book(isbn)], probability: <probability>}}}}
  - http: POST ${service}/v1/score
    headers: *token
    body: {question: *question, texts: [[book = load_book(isbn)], []]}
    gives: {status: 200, json: {probabilities: {<size>: 2, <first>: <probability>}}}

  - {http: "POST ${service}/v1/locate", headers: *token, body: "{}", gives: {status: 400, json: *error}}
  - {http: "GET ${service}/v1/model", gives: {status: 401, json: *error}}
  - {http: "GET ${service}/v1/model", headers: {<<: *token, Origin: "http://localhost"}, gives: {status: 403, json: *error}}
  - {http: "GET ${service}/nothing", headers: *token, gives: {status: 404, json: *error}}
  - {http: "GET ${service}/v1/locate", headers: *token, gives: {status: 405, json: *error}}
  - {read: ../long-line.txt, gives: {text: <string as long>}}
  - {http: "POST ${service}/v1/score", headers: *token, body: "${long}${long}${long}${long}", gives: {status: 413, json: *error}}
  - http: POST ${service}/v1/generate
    headers: *token
    body: {question: {<<: *question, place: {<<: *place, before: ["${long}", "${long}"]}}, count: 1}
    gives: {status: 422, json: *error}

  - http: GET ${service}/metrics
    headers: *token
    gives:
      status: 200
      lines:
        - "# TYPE coedpilot_requests_total counter"
        - ~coedpilot_requests_total{route="/v1/locate",status="200"}
        - "# TYPE coedpilot_request_duration_seconds histogram"
        - ~coedpilot_request_duration_seconds_count{route="/v1/locate"}
        - "# TYPE coedpilot_batch_jobs histogram"
        - ~coedpilot_batch_jobs_count{route="/v1/locate"}
        - "# TYPE coedpilot_waiting_jobs gauge"

  - {run: [serve, --port=0, --queue=0], gives: {exit: 2, stderr: ~queue}}
  - {run: [serve, --port=0, --batch=0], gives: {exit: 2, stderr: ~batch}}

  # A client takes its token from the variable, or from the editor.
  - lsp: [lsp, "--serviceUrl=${service}", --serviceTimeout=300]
    env: *variable
  - {request: initialize, params: {rootUri: "${uri}", capabilities: {}}}
  - {notify: initialized, params: {}, awaits: {coedpilot/status: {state: ready, device: remote, message: ""}}}
  - write: {../token: "by-file\n"}
  - serve: [serve, --port=0, "--tokenFile=${scratch}/token"]
    gives: {url: {<all>: [<string as second>, "~http://127.0.0.1:"]}}
  - notify: workspace/didChangeConfiguration
    params: {settings: {coedpilot: {serviceUrl: "${second}"}}}
    awaits: {coedpilot/status: {device: cpu, message: "~401"}}
  - notify: workspace/didChangeConfiguration
    params: {settings: {coedpilot: {serviceUrl: "${second}", serviceToken: by-file}}}
    awaits: {coedpilot/status: {device: remote}}
  - notify: workspace/didChangeConfiguration
    params: {settings: {coedpilot: {serviceUrl: ""}}}
    awaits: {coedpilot/status: {device: cpu}}

  # What a client sends to a service of this release. At the least budget it asks about one window.
  - notify: textDocument/didOpen
    params: {textDocument: {uri: "${uri}/mail.py", languageId: python, version: 1, text: "def send_mail(reader, text):\n    log.warn(\"no address for %s\", reader)\n    return mail.send(reader.address, text)\n"}}
  - notify: workspace/didChangeConfiguration
    params: {settings: {coedpilot: {serviceUrl: "${stub}/behind/a/proxy", automatic: false, budget: 1}}}
    replies: [*gpuService]
    awaits: {coedpilot/status: {device: remote}}
    gives: {calls: [{path: /behind/a/proxy/v1/model, authorization: Bearer by-variable}]}
  - notify: textDocument/didChange
    params:
      textDocument: {uri: "${uri}/mail.py", version: 2}
      contentChanges: [{text: &after "def send_mail(reader, text):\n    log.warning(\"no address for %s\", reader)\n    return mail.send(reader.address, text)\n"}]
  - {request: coedpilot/locations, gives: {calls: &oneWindow [{body: {groups: {<size>: 1, <first>: {windows: {<size>: 1}}}}}]}}
  - notify: workspace/didChangeConfiguration
    params: {settings: {coedpilot: {serviceUrl: "${stub}", automatic: false}}}
    replies: [*gpuService]
    awaits: {coedpilot/status: {device: remote}}
  - request: coedpilot/locations
    gives:
      calls:
        - path: /v1/locate
          body:
            groups:
              - prompt: {description: <string>, priors: [{path: mail.py, above: [<string>], before: [~warn], below: [<string>], after: [~warning]}]}
                windows: [{path: post.py, lines: [{text: ~log.warn, edited: false}]}, {path: sms.py}]
  - write: {mail.py: *after}
  - run: [suggest, "${project}", --limit=1, "--serviceUrl=${stub}", --budget=1]
    replies: [*gpuService]
    gives: {exit: 0, calls: *oneWindow}

  # Time-outs come last: on a busy machine one can pass before the stub is asked, which leaves it a reply too many.
  - notify: workspace/didChangeConfiguration
    params: {settings: {coedpilot: {serviceUrl: "${stub}", serviceTimeout: 1, automatic: false}}}
    replies: [null]
    awaits: {coedpilot/status: {device: cpu, message: ~within 1 s}}
  - run: [doctor, "--serviceUrl=${stub}", --serviceTimeout=1]
    replies: [null]
    gives: {exit: 2, stderr: ~within 1 s}
