# docs/command-line.md and docs/review.md: refine and its inputs. docs/llm.md: the flags for an LLM.
parts:
  - &rename rename fetch_book to load_book
  - &byLlm "```\ndef fetch_book(isbn):\n    return shelves.pop(isbn)\n```"
steps:
  - run: [refine, "--file=${project}/catalog.py", --line=1, --comment, *rename, --format=json]
    gives:
      exit: 0
      json:
        revisions:
          - path: catalog.py
            startLine: 1
            endLine: 1
            comment: *rename
            category: general
            intention: ~load_book
            message: ""
            options: [{kind: replace, startLine: 1, endLine: 1, text: "def load_book(isbn):\n", confidence: <probability>}]
        skipped: []
        suggestions:
          - path: loans.py
            kind: replace
            startLine: 5
            endLine: 5
            confidence: <probability>
            flagged: true
            reason: <string>
            options: [{text: "    book = catalog.load_book(isbn)\n", confidence: <probability>}]
  - run: [refine, "--file=${project}/catalog.py", --comment, *rename, --format=sarif]
    gives:
      json:
        runs:
          - tool: {driver: {rules: [{id: review-comment}, {id: follow-up-edit}]}}
            results:
              - {ruleId: follow-up-edit}
              - ruleId: review-comment
                locations: [{physicalLocation: {artifactLocation: {uri: catalog.py}, region: {startLine: 1}}}]
                fixes: [{artifactChanges: [{replacements: [{insertedContent: {text: "def load_book(isbn):\n"}}]}]}]
  - run: [refine, "--file=${project}/loans.py", --line=5-6, --comment=Revert this, --format=json, --no-follow-ups,
          "--hunk=@@ -5,2 +5,2 @@\n     book = catalog.fetch_book(isbn)\n-    return book\n+    return Loan(book, reader)"]
    gives: {json: {revisions: [{startLine: 5, endLine: 6, category: reversion, options: [{text: "    return book\n"}]}]}}

  # GitHub's fields, one to a comment, on two pages.
  - process: [refine, --comments, "-", --format=json, --no-follow-ups]
    stdin: |
      [{"id": 1, "path": "catalog.py", "line": 1, "body": "Hm", "user": {"login": "reviewer"}},
       {"id": 2, "in_reply_to_id": 1, "path": "catalog.py", "line": 1, "body": "```suggestion\ndef load_book(isbn):\n```"},
       {"id": 3, "path": "loans.py", "start_line": 5, "line": 6, "body": "```suggestion\n    return None\n```"},
       {"id": 5, "path": "gone.py", "line": 1, "body": "Hm"}]
      [{"id": 6, "path": "reviews.py", "line": null, "original_start_line": 2, "original_line": 3, "body": "Outdated?",
        "diff_hunk": "@@ -0,0 +1,3 @@\n+def review(isbn, stars):\n+    book = catalog.fetch_book(isbn)\n+    book.ratings.append(stars)"},
       {"id": 7, "path": "mail.py", "line": 2, "side": "LEFT", "body": "Revert this",
        "diff_hunk": "@@ -1,2 +1,1 @@\n def send_mail(reader, text):\n-    check(reader)"},
       {"id": 8, "path": "post.py", "line": 1, "subject_type": "file", "body": "rename warn to warning"},
       {"id": 9, "path": "sms.py", "start_line": 1, "start_side": "LEFT", "line": 3, "side": "RIGHT", "body": "Across?"}]
    gives:
      exit: 0
      json:
        revisions:
          <size>: 6
          <all>:
            - - {path: catalog.py, category: explicit, options: [{text: "def load_book(isbn):\n"}]}
              - {path: loans.py, startLine: 5, endLine: 6, options: [{text: "    return None\n"}]}
              - {path: reviews.py, startLine: 5, endLine: 6, options: [], message: {<not>: ""}}
              - {path: mail.py, startLine: 1, options: [{kind: insert, startLine: 1, endLine: 1, text: "    check(reader)\n"}]}
              - {path: post.py, startLine: <absent>, options: [{startLine: 2, text: ~log.warning}]}
              - {path: sms.py, startLine: 3, endLine: 3}
        skipped: [~gone.py]
        suggestions: []

  - write:
      ../rows.jsonl: |
        {"code": "a = 1\nb = 1\nb = 1\nb = 1\n", "comment": "```suggestion\nb = 2\n```", "startLine": 2, "endLine": 3}
        {"code": "x = new()\n", "comment": "Revert this", "hunk": "@@ -1 +1 @@\n-x = old()\n+x = new()"}
        {"code": "run()\n", "comment": "What is this?", "path": "main.py"}
        {"code": "run()\n"}
        {"code": "run()\n", "comment": "Hm", "path": 7}
  - run: [refine, "--batch=${scratch}/rows.jsonl"]
    gives:
      exit: 0
      lines:
        - {category: explicit, intention: <string>, code: "a = 1\nb = 2\nb = 1\n", confidence: <probability>}
        - {category: reversion, code: "x = old()\n"}
        - {category: general, intention: <string>, code: "run()\n", confidence: <absent>, message: <string>}
        - {error: "~line 4: "}
        - {error: {<all>: ["~line 5: ", ~path]}}

  - process: [refine, --batch, "-", "--llmUrl=${stub}", --llmModel=by-flag, --llmStrategy=direct]
    env: {COEDPILOT_LLM_KEY: by-variable}
    stdin: |
      {"code": "def fetch_book(isbn):\n    return shelves.get(isbn)\n", "comment": "Take it off the shelf", "startLine": 2, "endLine": 2}
    replies: [*byLlm]
    gives:
      lines: [{code: ~shelves.pop}]
      calls: {<size>: 1, <first>: {path: /v1/chat/completions, authorization: Bearer by-variable, body: {model: by-flag}}}

  - write: {../comments.json: [[{path: catalog.py, line: 1, body: *rename}]]}
  - run: [refine, "--comments=${scratch}/comments.json", "--dir=${project}", --format=diff, --no-follow-ups,
          --apply, --learn, "--examples=${scratch}/learnt.jsonl"]
    gives: {exit: 0, lines: ["+++ b/catalog.py", "+def load_book(isbn):"]}
  - {read: catalog.py, gives: {lines: ["def load_book(isbn):"]}}
  - {read: ../learnt.jsonl, gives: {lines: [{comment: *rename, intention: <string>, before: ~fetch_book, after: ~load_book}]}}

  # Time-outs come last: on a busy machine one can pass before the stub is asked, which leaves it a reply too many.
  - run: [refine, "--file=${project}/catalog.py", --line=2, --comment=Hm, --format=json, "--llmUrl=${stub}", --llmTimeout=1]
    replies: [null]
    gives: {json: {revisions: [{message: ~within 1 s}]}}
