# Files as this release wrote them, or as its docs had users write them. Python's tests have the mined file and the run.
steps:
  # The CUDA runtime.json
  - process: [demo, --device=gpu]
    env: &data {XDG_DATA_HOME: "${scratch}/data"}
    gives: {exit: 2, stderr: ~/opt/example venv/torch/lib}

  # The example store. It was imported from this file, and an example that differs in any field would be added again.
  - process: [examples, "--import=${scratch}/import.jsonl"]
    env: *data
    gives: {exit: 0, stderr: "", stdout: {<all>: [~Added 0, "~${scratch}/data/coedpilot/examples.jsonl", ~2 examples]}}
  - run: [examples, "--import=${scratch}/import.jsonl", "--examples=${scratch}/new.jsonl"]
    gives: {exit: 0, stdout: ~Added 2}
  - read: ../new.jsonl
    gives: {lines: [{comment: "Too hasty for the café's shelves", intention: Give the shelves more patience}]}
  - run: [refine, "--file=${project}/catalog.py", --line=2, "--comment=Too hasty, the shelves must be locked", --no-follow-ups,
          "--llmUrl=${stub}", "--examples=${scratch}/data/coedpilot/examples.jsonl"]
    replies:
      - "TEMPLATE: 1\nOLD: shelves.get\nNEW: shelves.pop"
      - "```\ndef fetch_book(isbn):\n    return shelves.pop(isbn)\n```"
    gives:
      exit: 0
      calls:
        - body:
            messages:
              - {content: {<all>: [~shelves.wait(1), ~Give the shelves more patience]}}
              - {content: ~shelves.wait(9)}
              - {content: ~shelves.open()}
              - {content: ~shelves.open(locked=True)}

  # .coedpilot.json. Whatever the default threshold makes of this guess, one of the two files changes that.
  - copy: [post.py, fixtures/post.py]
  - commit:
  - write: {mail.py: "def send_mail(reader, text):\n    log.warning(\"no address for %s\", reader)\n    return mail.send(reader.address, text)\n"}
  - copy: [../coedpilot.json, .coedpilot.json]
  - run: [suggest, "${project}", --format=json, --limit=4]
    gives:
      json:
        suggestions:
          <all>: [[{path: post.py, flagged: true}], {<not>: [{path: sms.py}]}, {<not>: [{path: fixtures/post.py}]}]
  - write: {.coedpilot.json: {threshold: 1}}
  - run: [suggest, "${project}", --format=json, --limit=3]
    gives: {json: {suggestions: [{path: sms.py, flagged: false}]}}

  # A model pack, with the numbers that this release computed from it.
  - unzip: ["${checkout}/models/training/tests/contract/1683aa0/pack.zip", "${scratch}/pack"]
  - serve: [serve, --port=0, "--model=${scratch}/pack"]
    gives: {url: <string as service>}
  - {http: "GET ${service}/v1/model", gives: {json: {name: repeating}}}
  - http: POST ${service}/v1/locate
    body:
      groups:
        - prompt: &prompt
            description: Call it load_book
            priors: [{path: catalog.py, above: [""], before: ["def fetch_book(isbn):"], below: [pass], after: ["def load_book(isbn):"]}]
          windows:
            - &window {path: loans.py, lines: [{text: import catalog, edited: true}, {text: book = fetch_book(isbn), edited: false}]}
    gives:
      json:
        labels:
          - - {keep: {<near>: 0.12869}, insert: {<near>: 0.33234}, replace: {<near>: 0.53897}}
            - {keep: {<near>: 0.10947}, insert: {<near>: 0.31825}, replace: {<near>: 0.57228}}
  - http: POST ${service}/v1/score
    body:
      question:
        prompt: *prompt
        window: *window
        place: {path: loans.py, above: [import catalog], before: [book = fetch_book(isbn)], below: [], after: []}
      texts: [[book], []]
    gives: {json: {probabilities: [{<near>: 1.921e-14}, {<near>: 1.7355e-5}]}}
