# docs/command-line.md: suggest, demo, doctor, cuda and the exit codes.
parts:
  - &inLoans {uri: loans.py, uriBaseId: SRCROOT}
  - &renamed "    book = catalog.load_book(isbn)\n"
  - &colour "~\e["
steps:
  - {run: [--version], gives: {exit: 0, stdout: "~coedpilot "}}
  - {run: [suggest, -V], gives: {exit: 0, stdout: "~coedpilot "}}
  - {run: [-h], gives: {exit: 0, stdout: ~suggest}}
  - {run: [], gives: &refused {exit: 2, stdout: "", stderrLines: {<size>: 1}}}
  - {run: [suggest, "${project}", --base=no-such-commit], gives: *refused}
  - {run: [suggest, "${project}", --format=json, --check], gives: {exit: 0, json: {suggestions: []}}}

  - run: [suggest, "${project}", -m, rename fetch_book to load_book, --format=json, --limit=1]
    gives: {exit: 0, json: {suggestions: {<size>: 1, <first>: {options: [{text: ~load_book}]}}}}

  - write: {catalog.py: "def load_book(isbn):\n    return shelves.get(isbn)\n"}
  - run: [suggest, "${project}", --format=json, --flagged, --check]
    gives:
      exit: 1
      json:
        suggestions:
          <all>:
            - <not>: [{flagged: false}]
            - - path: loans.py
                kind: replace
                startLine: 5
                endLine: 5
                confidence: <probability>
                flagged: true
                reason: <string>
                options: {<first>: {text: *renamed, confidence: <probability>}}
  - run: [suggest, "${project}", --format=sarif, --flagged]
    gives:
      exit: 0
      json:
        $schema: ~sarif-2.1.0
        version: "2.1.0"
        runs:
          - columnKind: utf16CodeUnits
            tool: {driver: {name: CoEdPilot, version: <string>, rules: [{id: follow-up-edit, shortDescription: {text: <string>}}]}}
            originalUriBaseIds: {SRCROOT: {uri: "${uri}/"}}
            results:
              - ruleId: follow-up-edit
                level: warning
                message: {text: <string>}
                properties: {kind: replace, confidence: <probability>, flagged: true}
                locations: [{physicalLocation: {artifactLocation: *inLoans, region: {startLine: 5, endLine: 5}}}]
                fixes:
                  - properties: {confidence: <probability>}
                    artifactChanges:
                      - artifactLocation: *inLoans
                        replacements:
                          - deletedRegion: {startLine: 5, startColumn: 1, endLine: 6, endColumn: 1}
                            insertedContent: {text: *renamed}
  - run: [suggest, "${project}", --format=diff, --flagged, --exclude=reviews.py, --exclude=sms.py]
    gives:
      exit: 0
      lines: ["--- a/loans.py", "+++ b/loans.py", "+    book = catalog.load_book(isbn)"]
      stdout: {<not>: ~reviews.py}
  - {run: [suggest, "${project}", --flagged, --color=always], gives: {exit: 0, stdout: *colour}}

  # In the current folder, and as the launcher starts it on a terminal.
  - process: [suggest, --flagged]
    java: [-Dcoedpilot.terminal=true]
    env: {TERM: xterm}
    gives: {exit: 0, stdout: *colour}
  - process: [suggest, --flagged]
    java: [-Dcoedpilot.terminal=true]
    env: {TERM: xterm, NO_COLOR: "1"}
    gives: {exit: 0, stdout: {<all>: ["~loans.py:5"], <not>: *colour}}

  - commit:
  - {run: [suggest, "${project}", --base=HEAD~1, --flagged, --apply], gives: {exit: 0}}
  - {read: loans.py, gives: {lines: ["    book = catalog.load_book(isbn)"]}}

  # An insertion, which is a guess: a threshold of 1 leaves it unflagged.
  - commit:
  - write:
      mail.py: "def send_mail(reader, text):\n    log.warn(\"no address for %s\", reader)\n    reader.misses += 1\n    return mail.send(reader.address, text)\n"
      post.py: "def send_post(reader, text):\n    log.warn(\"no address for %s\", reader)\n    reader.misses += 1\n    return post.send(reader.address, text)\n"
  - run: [suggest, "${project}", --format=json, --threshold=1, --limit=1, --check]
    gives: {exit: 0, json: {suggestions: [{path: sms.py, kind: insert, startLine: 2, endLine: 2, flagged: false}]}}
  - run: [suggest, "${project}", --format=sarif, --threshold=1, --limit=1]
    gives: {json: {runs: [{results: [{level: note, properties: {kind: insert, flagged: false}}]}]}}

  - {run: [demo], gives: {exit: 0, stdout: ~Checkout.java}}
  - {run: [doctor], gives: {exit: 0}}
  - {run: [doctor, "--model=${scratch}/no-pack"], gives: {exit: 2, stderrLines: {<size>: 1}, stderr: ~no-pack}}
  - {run: [demo, --device=gpu, "--libtorch=${scratch}/no-torch"], gives: {exit: 2, stderr: ~no-torch}}
  - {process: [doctor], env: {DJL_CACHE_DIR: "${project}/loans.py/cache"}, gives: {exit: 2, stderr: ~loans.py/cache}}
  - {launcher: ["${checkout}/coedpilot", doctor], env: {JAVA_HOME: "${scratch}/no-jdk"}, gives: {exit: 2, stderr: ~no-jdk}}

  # This Python installs nothing: it makes an environment of itself, and prints what pip is asked.
  - write:
      ../python: |
        #!/bin/sh
        if [ "$3" = venv ]; then mkdir -p "$4/bin" && cp "$0" "$4/bin/python" && exit; fi
        echo "$@"
        exit 1
  - {run: [cuda, "--model=${scratch}/no-pack"], gives: {exit: 2, stderr: ~no-pack}}
  - process: [cuda, "--python=${scratch}/python"]
    env: &noRuntime {XDG_DATA_HOME: "${scratch}/empty"}
    gives: {exit: 2, stderr: "~${scratch}/python"}
  - process: [cuda, "--python=${scratch}/python", --install, "--index=${scratchUri}/wheels"]
    env: *noRuntime
    gives: {exit: 2, stderr: "~${scratchUri}/wheels"}
