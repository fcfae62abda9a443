;;; coedpilot-test.el --- The package on the real server  -*- lexical-binding: t; -*-

;;; Commentary:

;; The cases share one server, which is started anew only after one ends it.

;;; Code:

(require 'coedpilot)
(require 'coedpilot-harness)
(require 'eglot)

(defconst coedpilot-test--loans (coedpilot-harness-read "loans.py"))
(defconst coedpilot-test--catalog (coedpilot-harness-read "catalog.py"))

(defvar coedpilot-test--added-files nil)
(defvar coedpilot-test--sent nil
  "The notifications that were sent, as (METHOD . PARAMS), latest first.")

;; Behind a shell, the server can be stopped without Emacs knowing, as if it hung.
(setq coedpilot-command `("sh" "-c" "\"$@\"; exit $?" "sh" ,@(coedpilot-harness-command "COEDPILOT_TEST_SERVER")))

(advice-add 'coedpilot-server-notify :before
            (lambda (_server method params) (push (cons method params) coedpilot-test--sent)))

(defun coedpilot-test--write (path bytes)
  "Make BYTES the content of PATH."
  (let ((file (coedpilot-harness-file path))
        (coding-system-for-write 'binary))
    (make-directory (file-name-directory file) t)
    (write-region bytes nil file nil 'silent)))

(defun coedpilot-test--add-file (path bytes)
  "Write BYTES to PATH, for this case only."
  (coedpilot-test--write path bytes)
  (push (coedpilot-harness-file path) coedpilot-test--added-files))

(defun coedpilot-test--run (name)
  "Run the command NAME, which lacks its prefix, through the minibuffer."
  (coedpilot-harness-press (format "M-x coedpilot-%s RET" name)))

(defun coedpilot-test--said-p (part)
  "Return non-nil if PART is in the log of messages."
  (string-search part (with-current-buffer (messages-buffer) (buffer-string))))

(defun coedpilot-test--wait-for-message (part)
  "Wait for a message with PART in it, and then empty the log."
  (coedpilot-harness-wait-for (coedpilot-test--said-p part))
  (should-not (coedpilot-test--said-p "Error"))
  (with-current-buffer (messages-buffer)
    (let ((inhibit-read-only t))
      (erase-buffer))))

(defun coedpilot-test--refusal (command)
  "Return the reason that COMMAND gives for doing nothing."
  (cadr (should-error (funcall command) :type 'user-error)))

(defun coedpilot-test--predict ()
  "Wait for a whole round."
  (coedpilot-predict)
  (coedpilot-test--wait-for-message "flagged"))

(defun coedpilot-test--preview-text ()
  "Return the text of the preview in this buffer, or nil."
  (cl-loop for overlay in (overlays-in (point-min) (point-max))
           for text = (overlay-get overlay 'before-string)
           when (and text (not (overlay-get overlay 'flymake-diagnostic))) return text))

(defun coedpilot-test--preview ()
  "Ask for a preview, and wait for it."
  (coedpilot-test--run "preview")
  (coedpilot-harness-wait-for (coedpilot-test--preview-text)))

(defun coedpilot-test--accept ()
  "Accept a fix, and wait for it."
  (let ((tick (buffer-chars-modified-tick)))
    (coedpilot-test--run "accept")
    (coedpilot-harness-wait-for (/= tick (buffer-chars-modified-tick)))))

(defun coedpilot-test--go-to-flag (path)
  "Cause a flag on line 5 of PATH, and go there."
  (coedpilot-harness-rename-the-function)
  (coedpilot-harness-wait-for (member path (coedpilot-harness-listed-files)))
  (coedpilot-harness-open path)
  (coedpilot-harness-go-to-line 5))

(defun coedpilot-test--server-pid ()
  "Return the process id of the current buffer's server."
  (let ((shell (process-id (coedpilot-server-process (coedpilot-projects-server)))))
    (cl-find shell (list-system-processes) :key (lambda (id) (alist-get 'ppid (process-attributes id))))))

(defun coedpilot-test--while-server-hangs (body)
  "Call BODY while the server's process is stopped."
  (let ((pid (coedpilot-test--server-pid)))
    (signal-process pid 'STOP)
    (unwind-protect
        (progn
          ;; The signal takes effect a moment later, and until then the server answers.
          (coedpilot-harness-wait-for (equal "T" (alist-get 'state (process-attributes pid))))
          (funcall body))
      (signal-process pid 'CONT))))

(defun coedpilot-test--start-afresh ()
  "Put the project, the buffers and the server back to how they began."
  (dolist (buffer (cl-remove-if-not #'buffer-file-name (buffer-list)))
    (with-current-buffer buffer
      (set-buffer-modified-p nil)
      (kill-buffer)))
  (delete-other-windows)
  (coedpilot-test--write "catalog.py" coedpilot-test--catalog)
  (while coedpilot-test--added-files
    (delete-file (pop coedpilot-test--added-files)))
  (global-coedpilot-mode 1)
  (coedpilot-harness-open "catalog.py")
  (coedpilot-reset)
  (coedpilot-test--wait-for-message "forgotten")
  (coedpilot-clear-comments)
  (coedpilot-test--wait-for-message "comments cleared")
  (coedpilot-harness-wait-for (equal (coedpilot--lighter) " CoEd[ready]"))
  (setq coedpilot-test--sent nil))

(defmacro coedpilot-test--case (name &rest body)
  "Define the test NAME as BODY, run in catalog.py of a fresh project."
  (declare (indent 1))
  `(ert-deftest ,(intern (format "coedpilot-%s" name)) ()
     (coedpilot-test--start-afresh)
     ,@body
     (should-not (coedpilot-test--said-p "Error"))))

(coedpilot-test--case follows-a-rename-through-two-other-files
  (coedpilot-describe "rename fetch_book to load_book")
  (coedpilot-test--wait-for-message "description set")
  (coedpilot-harness-rename-the-function)
  (coedpilot-harness-wait-for (equal (coedpilot-harness-listed-files) '("loans.py" "web pages/reviews.py")))
  (should (string-search "2 flagged" (coedpilot--lighter)))

  (coedpilot-test--run "list")
  (coedpilot-harness-wait-for (get-buffer "*xref*"))
  (should (string-match-p "reviews.py\n *7:[0-9]+% flagged" (with-current-buffer "*xref*" (buffer-string))))
  (should (equal (buffer-name (window-buffer)) "catalog.py"))

  (coedpilot-test--run "next")
  (should (equal (list (buffer-name) (line-number-at-pos)) '("loans.py" 5)))
  (should (equal (coedpilot-harness-marked-lines "note") '(5)))
  (coedpilot-test--preview)
  (coedpilot-test--accept)
  (should (equal (buffer-string) (coedpilot-harness-renamed coedpilot-test--loans)))
  (should-not (coedpilot-test--preview-text))

  (coedpilot-test--predict)
  (coedpilot-test--run "next")
  (coedpilot-test--accept)
  (should (equal (encode-coding-string (buffer-string) 'utf-8)
                 (coedpilot-harness-renamed (coedpilot-harness-read "web pages/reviews.py"))))
  (coedpilot-test--predict)
  (should-not (coedpilot-harness-listed-files))
  (should-not (flymake-diagnostics)))

(coedpilot-test--case counts-an-edit-that-is-saved-at-once
  (coedpilot-harness-rename-the-function)
  (save-buffer)
  (coedpilot-test--predict)
  (should (equal (coedpilot-harness-listed-files) '("loans.py" "web pages/reviews.py"))))

(coedpilot-test--case takes-no-reload-for-an-edit
  (dolist (keeps-modes '(t nil))
    (coedpilot-test--start-afresh)
    (coedpilot-test--write "catalog.py" (coedpilot-harness-renamed coedpilot-test--catalog))
    (revert-buffer t t keeps-modes)
    (coedpilot-test--predict)
    (should (equal (coedpilot--status) "ready"))))

(coedpilot-test--case keeps-a-dismissed-flag-away
  (coedpilot-test--add-file "shop.py" (string-replace "lend" "sell" coedpilot-test--loans))
  (coedpilot-test--go-to-flag "shop.py")
  (coedpilot-test--run "dismiss")
  (coedpilot-test--predict)
  (should (equal (coedpilot-harness-listed-files) '("loans.py" "web pages/reviews.py"))))

(coedpilot-test--case marks-the-words-that-differ-and-goes-round-the-fixes
  (coedpilot-test--go-to-flag "loans.py")
  (let ((transient-mark-mode t))
    (coedpilot-harness-press "C-SPC C-e M-x coedpilot-preview RET"))
  (coedpilot-harness-wait-for (coedpilot-test--preview-text))
  (let* ((first (coedpilot-test--preview-text))
         (count (string-to-number (substring first 2 3))))
    (should (string-suffix-p "\n-    book = catalog.fetch_book(isbn)\n+    book = catalog.load_book(isbn)\n" first))
    (should (equal (concat (cl-loop for index below (length first)
                                    when (memq 'diff-refine-added (ensure-list (get-text-property index 'face first)))
                                    collect (aref first index)))
                   "load_book"))
    (should (> count 1))
    (dotimes (_ count)
      (coedpilot-test--run "preview"))
    (should (equal (coedpilot-test--preview-text) first)))
  (coedpilot-test--run "preview")
  (let ((second (coedpilot-test--preview-text)))
    (should (string-prefix-p "2/" second))
    (coedpilot-test--accept)
    (should (string-search (substring (car (last (split-string second "\n" t))) 1) (buffer-string)))))

(coedpilot-test--case closes-the-preview-on-typing-leaving-and-quitting
  (coedpilot-test--go-to-flag "loans.py")
  (dolist (action (list (lambda () (coedpilot-harness-press "ESC ESC ESC"))
                        (lambda () (condition-case nil (coedpilot-harness-press "C-g") (quit nil)))
                        (lambda () (coedpilot-harness-press "C-n"))
                        (lambda () (coedpilot-harness-press "C-x b catalog.py RET"))
                        (lambda () (funcall after-focus-change-function))
                        (lambda () (save-excursion (goto-char (point-max)) (insert "\n")))
                        (lambda () (coedpilot-harness-press "SPC"))))
    (coedpilot-harness-go-to-line 5)
    (coedpilot-test--preview)
    (funcall action)
    (coedpilot-harness-open "loans.py")
    (should-not (coedpilot-test--preview-text))))

(coedpilot-test--case accepts-in-one-undo-step-apart-from-the-typing
  (coedpilot-test--go-to-flag "loans.py")
  (coedpilot-harness-press "C-n C-e #before C-p")
  (let ((typed (buffer-string)))
    (coedpilot-test--accept)
    (coedpilot-harness-press "#after C-/")
    (should (equal (buffer-string) (coedpilot-harness-renamed typed)))
    (coedpilot-harness-press "C-? C-/ C-/")
    (should (equal (buffer-string) typed))))

(coedpilot-test--case refuses-an-accept-if-the-buffer-changed-meanwhile
  (coedpilot-test--go-to-flag "loans.py")
  (coedpilot-test--while-server-hangs
   (lambda ()
     (coedpilot-test--run "accept")
     (let ((inhibit-modification-hooks t))
       (save-excursion (goto-char (point-min)) (insert "\n")))))
  (coedpilot-test--wait-for-message "not applied, as the buffer has changed")
  (coedpilot-test--predict)
  (should (equal (buffer-string) (concat "\n" coedpilot-test--loans)))
  (should (equal (coedpilot-harness-marked-lines "note") '(6))))

(coedpilot-test--case only-shows-a-guess-for-a-line-without-a-flag
  (coedpilot-test--go-to-flag "loans.py")
  (forward-line)
  (coedpilot-test--run "accept")
  (coedpilot-harness-wait-for (or (coedpilot-test--preview-text)
                                  (coedpilot-test--said-p "no fix for this place")))
  (should-not (buffer-modified-p)))

(coedpilot-test--case accepts-in-a-narrowed-buffer
  (coedpilot-test--go-to-flag "loans.py")
  (narrow-to-region (point) (point-max))
  (coedpilot-test--accept)
  (should (buffer-narrowed-p))
  (widen)
  (should (equal (buffer-string) (coedpilot-harness-renamed coedpilot-test--loans))))

(coedpilot-test--case changes-no-other-byte
  (let ((head "import catalog\n\n\ndef lend(isbn, reader):\n"))
    (pcase-dolist (`(,name ,coding ,text)
                   `(("CRLF" utf-8-dos ,coedpilot-test--loans)
                     ("mixed" utf-8-unix ,(string-replace "(isbn)\n" "(isbn)\r\n" coedpilot-test--loans))
                     ("BOM" utf-8-with-signature-unix ,coedpilot-test--loans)
                     ("Latin-1" latin-1-unix ,(concat head "    book = catalog.fetch_book(isbn)  # réservé\n"))
                     ("no newline" utf-8-unix ,(concat head "    b[\"📚本%s\"] = catalog.fetch_book(isbn)  # 🙂"))))
      (let ((path (format "prêts à 100%%/%s.py" name))
            (bytes (encode-coding-string text coding))
            (mode-require-final-newline nil))
        (coedpilot-test--start-afresh)
        (coedpilot-test--add-file path bytes)
        (coedpilot-test--go-to-flag path)
        (coedpilot-test--preview)
        (coedpilot-test--accept)
        (save-buffer)
        (should (equal (coedpilot-harness-read path)
                       (encode-coding-string (coedpilot-harness-renamed text) coding)))))))

(defun coedpilot-test--apply (text diff &rest edits)
  "Apply a fix with DIFF and EDITS to TEXT, and return (REFUSAL NEW-TEXT).
An edit is (LINE COLUMN END-LINE END-COLUMN NEW-TEXT)."
  (let ((edits (cl-loop for (line column end-line end-column new) in edits
                        collect `(:range (:start (:line ,line :character ,column)
                                                 :end (:line ,end-line :character ,end-column))
                                         :newText ,new))))
    (with-temp-buffer
      (insert text)
      (list (coedpilot-edit-apply (plist-get (car edits) :range)
                                  `(:diff ,diff :edit (:documentChanges [(:edits ,(vconcat edits))])))
            (buffer-string)))))

(ert-deftest coedpilot-applies-edits-at-both-ends-and-inside-an-emoji ()
  (should (equal (coedpilot-test--apply "a\n" "" '(0 0 0 0 "import\n") '(0 0 0 0 "b\n") '(1 0 1 0 "c\n"))
                 '(nil "import\nb\na\nc\n")))
  (should (equal (coedpilot-test--apply "📚x\n" "" '(0 1 0 99 "y")) '(nil "📚y\n"))))

(ert-deftest coedpilot-indents-a-line-outside-the-range ()
  (should (equal (coedpilot-test--apply "a\nb\n" "-a\n-b\n+c\n+  b\n" '(0 0 1 0 "c\n") '(1 0 1 0 "  "))
                 '(nil "c\n  b\n"))))

(ert-deftest coedpilot-refuses-a-fix-for-other-text ()
  (pcase-dolist (`(,text ,diff) '(("b\na\n" "-a\n+c\n") ("a\nb\rb\n" "-a\n+c\n") ("é\377\n" "-é\ufffd\n+c\n")))
    (pcase-let ((`(,refusal ,after) (coedpilot-test--apply text diff '(0 0 1 0 "c\n"))))
      (should refusal)
      (should (equal after text)))))

(ert-deftest coedpilot-sends-changes-that-add-up-to-the-buffer ()
  (random "fixed")
  (with-temp-buffer
    (let ((copy (generate-new-buffer " copy")))
      (dotimes (_ 1000)
        (let ((before (buffer-string)))
          (goto-char (1+ (random (point-max))))
          (delete-char (min (random 3) (- (point-max) (point))))
          (insert (seq-random-elt '("" "a" "A" "\n" "📚" "a\n\n本")))
          (let ((change (coedpilot-sync--take-change copy))
                (after (buffer-string)))
            (with-temp-buffer
              (insert before)
              (when change
                (apply #'delete-region (coedpilot-edit--region (plist-get change :range)))
                (insert (plist-get change :text)))
              (should (equal (buffer-string) after)))))))))

(defconst coedpilot-test--rename "rename fetch_book to load_book")
(defconst coedpilot-test--question "What does %s or \\[yank] do?")

(defun coedpilot-test--load-comments (&rest comments)
  "Load COMMENTS, each a plist of GitHub's fields, from a file."
  (coedpilot-test--add-file "pull 100%.json" (json-serialize (vconcat comments)))
  (coedpilot-harness-press "M-x coedpilot-load-comments RET pull TAB RET"))

(coedpilot-test--case follows-the-fix-of-a-review-comment-into-another-file
  (coedpilot-test--load-comments '(:path "catalog.py" :line 1 :body "```suggestion\ndef load_book(isbn):\n```")
                                 `(:path "gone%s.py" :line 3 :body ,coedpilot-test--rename))
  (coedpilot-test--wait-for-message "1 comment loaded, 1 skipped:\ngone%s.py:3: the workspace has no such file")
  (should (equal (coedpilot-harness-marked-lines "note") '(1)))
  (coedpilot-test--run "next")
  (coedpilot-test--accept)
  (should (equal (buffer-string) (coedpilot-harness-renamed coedpilot-test--catalog)))
  (coedpilot-test--predict)
  (should (equal (coedpilot-harness-listed-files) '("loans.py" "web pages/reviews.py"))))

(coedpilot-test--case lists-a-question-which-changes-nothing-and-hides-no-fix
  (coedpilot-test--load-comments `(:path "catalog.py" :start_line 1 :line 2 :body ,coedpilot-test--question)
                                 `(:path "catalog.py" :line 1 :body ,coedpilot-test--rename))
  (coedpilot-test--wait-for-message "2 comments loaded")
  (coedpilot-test--run "list")
  (coedpilot-harness-wait-for (and (get-buffer "*xref*")
                                   (string-search coedpilot-test--question
                                                  (with-current-buffer "*xref*" (buffer-string)))))
  (coedpilot-harness-go-to-line 2)
  (coedpilot-test--run "accept")
  (coedpilot-test--wait-for-message (concat "no fix for this place. Review: “" coedpilot-test--question))
  (should-not (buffer-modified-p))

  (coedpilot-harness-go-to-line 1)
  (should (string-search coedpilot-test--rename (progn (coedpilot-test--preview) (coedpilot-test--preview-text))))
  (coedpilot-harness-press "C-n")
  (coedpilot-test--run "dismiss")
  (coedpilot-test--predict)
  (should (length= (flymake-diagnostics) 1))
  (should (string-search coedpilot-test--rename (flymake-diagnostic-text (car (flymake-diagnostics)))))
  (coedpilot-test--run "clear-comments")
  (coedpilot-test--wait-for-message "comments cleared")
  (should-not (flymake-diagnostics)))

(coedpilot-test--case shows-a-review-comment-in-a-file-of-another-kind
  (coedpilot-test--add-file "notes.md" "# Notes\n")
  (coedpilot-test--load-comments `(:path "notes.md" :line 1 :body ,coedpilot-test--question))
  (coedpilot-test--wait-for-message "1 comment loaded")
  (coedpilot-test--run "next")
  (should (equal (list (buffer-name) (coedpilot-harness-marked-lines "note")) '("notes.md" (1)))))

(coedpilot-test--case names-the-fault-of-a-file-without-comments
  (coedpilot-load-comments "loans.py")
  (coedpilot-test--wait-for-message "loans.py is not valid JSON")
  (coedpilot-load-comments "none.json")
  (coedpilot-test--wait-for-message (concat "there is no file " (coedpilot-harness-file "none.json"))))

(coedpilot-test--case has-a-fix-for-a-typed-comment-that-asks-for-one
  (coedpilot-refine coedpilot-test--question)
  (coedpilot-test--wait-for-message "understood as: ")
  (should-not (coedpilot-test--preview-text))

  ;; Point ends on the second line, so only the region has the name.
  (let ((transient-mark-mode t))
    (coedpilot-harness-press
     (concat "C-SPC C-n M-x coedpilot-refine RET " (string-replace " " " SPC " coedpilot-test--rename) " RET")))
  (coedpilot-test--wait-for-message "understood as: ")
  (should (string-match-p "\\`1/.*load_book" (coedpilot-test--preview-text)))
  (should-not (buffer-modified-p))
  (coedpilot-test--accept)
  (should (equal (buffer-string) (coedpilot-harness-renamed coedpilot-test--catalog)))
  (coedpilot-harness-wait-for (member "loans.py" (coedpilot-harness-listed-files))))

(coedpilot-test--case keeps-a-typed-comments-fix-for-its-buffer-unless-that-changes
  (coedpilot-refine coedpilot-test--rename)
  (coedpilot-harness-open "loans.py")
  (coedpilot-test--wait-for-message "when you return to catalog.py")
  (coedpilot-harness-press "C-x b catalog.py RET")
  (should (coedpilot-test--preview-text))

  (coedpilot-refine coedpilot-test--rename)
  (save-excursion (goto-char (point-max)) (insert "# new\n"))
  (coedpilot-test--wait-for-message "Not offered, as the buffer has changed")
  (should-not (coedpilot-test--preview-text)))

(coedpilot-test--case starts-for-comments-and-gives-the-key-to-the-llm-alone
  (let* ((key (symbol-name (gensym "key-of-the-test-")))
         (received "")
         (llm (make-network-process
               :name "llm" :server t :host 'local :family 'ipv4 :service t :noquery t
               :filter (lambda (connection chunk)
                         (setq received (concat received chunk))
                         (process-send-string connection "HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n"))))
         (url (format "http://127.0.0.1:%d/v1" (process-contact llm :service))))
    (unwind-protect
        (progn
          (let ((coedpilot-settings `((llmKey . ,key))))
            (coedpilot-restart))
          (should (string-search "must be a plist" (coedpilot--status)))
          (coedpilot-stop)
          (let ((coedpilot-settings (list :llmUrl url :llmModel "mock" :llmKey key)))
            (coedpilot-test--load-comments '(:path "catalog.py" :line 2 :body "Handle a missing book")))
          (coedpilot-harness-wait-for (coedpilot-test--said-p "1 comment loaded"))
          (should (string-search (concat "Bearer " key) received))
          (dolist (buffer (buffer-list))
            (should-not (string-search key (with-current-buffer buffer (buffer-string))))))
      (delete-process llm)
      (coedpilot-stop))))

(coedpilot-test--case the-status-says-why-the-model-does-without-a-gpu
  (unwind-protect
      (let ((coedpilot-settings '(:libtorch "nowhere")))
        (coedpilot-restart)
        (coedpilot-harness-wait-for (string-prefix-p "ready: The model runs on the processor" (coedpilot--status))))
    (coedpilot-stop)))

(coedpilot-test--case binds-no-key
  (coedpilot-test--go-to-flag "loans.py")
  (coedpilot-test--preview)
  (should (eq (key-binding (kbd "TAB")) #'indent-for-tab-command))
  (dolist (command (apropos-internal "\\`coedpilot-" #'commandp))
    (should-not (where-is-internal command))))

(coedpilot-test--case leaves-flymake-as-it-was
  (coedpilot-test--go-to-flag "loans.py")
  (should (equal (flymake-running-backends) '(coedpilot-flags-backend)))
  (coedpilot-mode -1)
  (should-not flymake-mode)
  (should (memq 'python-flymake flymake-diagnostic-functions)))

(coedpilot-test--case sends-a-burst-of-typing-as-one-line
  (coedpilot-test--add-file "long.py" (apply #'concat (make-list 7000 "total = total + 1\n")))
  (coedpilot-harness-open "long.py")
  (coedpilot-harness-go-to-line 3000)
  (end-of-line)
  (mapc #'insert "+22+333")
  (coedpilot-harness-wait-for (assq :textDocument/didChange coedpilot-test--sent))
  (should (equal (plist-get (alist-get :textDocument/didChange coedpilot-test--sent) :contentChanges)
                 [(:range (:start (:line 2999 :character 0) :end (:line 3000 :character 0))
                          :text "total = total + 1+22+333\n")])))

(coedpilot-test--case goes-on-while-the-server-hangs
  (coedpilot-test--go-to-flag "loans.py")
  (coedpilot-test--while-server-hangs
   (lambda ()
     (save-excursion
       (goto-char (point-max))
       (insert "# " (make-string 400000 ?x) "\n"))
     (coedpilot-test--run "preview")
     (coedpilot-harness-press "M-< #typed")
     (should (string-prefix-p "#typed" (buffer-string)))
     (let ((coedpilot-server--patience -1))
       (should (string-search "does not answer" (coedpilot--status))))))
  (coedpilot-test--predict)
  (should-not (coedpilot-test--preview-text)))

(coedpilot-test--case does-not-send-a-file-over-2-mb
  (coedpilot-test--add-file "huge.py" (apply #'concat (make-list 120000 "total = total + 1\n")))
  (coedpilot-harness-open "huge.py")
  (should (equal (coedpilot--lighter) " CoEd[off: this file is over 2 MB]"))
  (should (string-search "over 2 MB" (coedpilot-test--refusal #'coedpilot-preview)))
  (should-not (assq :textDocument/didOpen coedpilot-test--sent)))

(coedpilot-test--case has-no-fix-for-a-file-of-secrets
  (coedpilot-test--add-file ".env" "TOKEN=fetch_book\n")
  (coedpilot-harness-open ".env")
  (should-not coedpilot-mode)
  (coedpilot-preview)
  (coedpilot-test--wait-for-message ".env")
  (should-not (coedpilot-test--preview-text)))

(coedpilot-test--case stays-out-of-buffers-without-a-file
  (with-temp-buffer
    (python-mode)
    (coedpilot-mode 1)
    (insert "text")
    (should (string-search "not a local file" (coedpilot-test--refusal #'coedpilot-accept)))
    (coedpilot-dismiss)
    (coedpilot-next)
    (coedpilot-test--predict))
  (kill-buffer (clone-indirect-buffer nil nil))
  (should-not coedpilot-test--sent))

(coedpilot-test--case runs-beside-eglot-and-passes-on-its-errors
  (coedpilot-test--go-to-flag "loans.py")
  (let ((eglot-server-programs `((python-mode . ,(coedpilot-harness-command "COEDPILOT_TEST_COMPILER"))))
        (eglot-sync-connect t)
        (problems (lambda () (plist-get (alist-get :coedpilot/problems coedpilot-test--sent) :diagnostics))))
    (call-interactively #'eglot)
    (unwind-protect
        (progn
          (flymake-start)
          (save-excursion (goto-char (point-max)) (insert "undefined\n"))
          ;; Eglot waits for Emacs to be idle, which in batch mode it never is.
          (eglot--signal-textDocument/didChange)
          (coedpilot-harness-wait-for (funcall problems))
          (should (equal (funcall problems)
                         [(:range (:start (:line 6 :character 0) :end (:line 6 :character 0))
                                  :severity 1 :message "mock: unknown name")]))
          (flymake-start)
          (should (equal (coedpilot-harness-marked-lines "error") '(7)))
          (should (equal (coedpilot-harness-marked-lines "note") '(5)))
          (coedpilot-test--accept)
          (should (equal (buffer-string) (concat (coedpilot-harness-renamed coedpilot-test--loans) "undefined\n"))))
      (eglot-shutdown (eglot-current-server) nil 60))
    (coedpilot-harness-wait-for (equal (funcall problems) []))))

(coedpilot-test--case passes-on-errors-of-unopened-files
  (let* ((file (coedpilot-harness-file "loans.py"))
         (flymake-list-only-diagnostics
          `((,file ,(flymake-make-diagnostic file '(5 . 1) nil :error "unknown name")
                   ,(flymake-make-diagnostic file '(6 . 1) nil :warning "unused")))))
    (coedpilot-harness-wait-for (assq :coedpilot/problems coedpilot-test--sent))
    (should (equal (plist-get (alist-get :coedpilot/problems coedpilot-test--sent) :diagnostics)
                   [(:range (:start (:line 4 :character 0) :end (:line 4 :character 0))
                            :severity 1 :message "unknown name")])))
  (coedpilot-harness-wait-for
   (equal (plist-get (alist-get :coedpilot/problems coedpilot-test--sent) :diagnostics) [])))

(coedpilot-test--case survives-a-dead-or-missing-server
  (coedpilot-test--go-to-flag "loans.py")
  (signal-process (coedpilot-test--server-pid) 'KILL)
  (coedpilot-test--wait-for-message "the server ended (exit 137)")
  (should-not (coedpilot-harness-listed-files))
  (should-not (flymake-diagnostics))
  (coedpilot-harness-open "web pages/reviews.py")
  (coedpilot-harness-press "#typed")
  (should (string-search "run M-x coedpilot-restart" (coedpilot-test--refusal #'coedpilot-accept)))

  (let ((coedpilot-command '("sh" "-c" "echo 'coedpilot: java was not found' >&2; read line; exit 2")))
    (coedpilot-restart))
  (coedpilot-test--wait-for-message "the server ended (java was not found)")

  (let ((coedpilot-command '("no-%s-%b")))
    (coedpilot-restart))
  (should (coedpilot-test--said-p "CoEdPilot: no-%s-%b was not found; set coedpilot-command\n"))
  (should (equal (coedpilot--lighter) " CoEd[failed: no-%%s-%%b was not found; set coedpilot-command]"))

  (coedpilot-restart)
  (coedpilot-harness-wait-for (equal (coedpilot--status) "ready")))

;;; coedpilot-test.el ends here
