;;; coedpilot-life-cycle-test.el --- Tests of the server's life  -*- lexical-binding: t; -*-

;;; Commentary:

;; Starting, ending and restarting the server.

;;; Code:

(require 'coedpilot-fixture)

(coedpilot-fixture-case survives-a-dead-or-missing-server
  (coedpilot-fixture-go-to-flag "loans.py")
  (signal-process (coedpilot-fixture-server-pid) 'KILL)
  (coedpilot-fixture-wait-for-message "the server ended (exit 137)")
  (should-not (coedpilot-harness-listed-files))
  (should-not (flymake-diagnostics))
  (coedpilot-harness-open "web pages/reviews.py")
  (coedpilot-harness-press "#typed")
  (should (string-search "run M-x coedpilot-restart" (coedpilot-fixture-refusal #'coedpilot-accept)))

  (let ((coedpilot-command '("sh" "-c" "echo 'coedpilot: java was not found' >&2; read line; exit 2")))
    (coedpilot-restart))
  (coedpilot-fixture-wait-for-message "the server ended (java was not found)")

  (let ((coedpilot-command '("no-%s-%b")))
    (coedpilot-restart))
  (should (coedpilot-fixture-said-p "CoEdPilot: no-%s-%b was not found; set coedpilot-command\n"))
  (should (equal (coedpilot--lighter) " CoEd[failed: no-%%s-%%b was not found; set coedpilot-command]"))

  (coedpilot-restart)
  (coedpilot-harness-wait-for (equal (coedpilot--status) "ready")))

(coedpilot-fixture-case starts-for-comments-and-gives-the-key-to-the-llm-alone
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
            (coedpilot-fixture-load-comments '(:path "catalog.py" :line 2 :body "Handle a missing book")))
          (coedpilot-harness-wait-for (coedpilot-fixture-said-p "1 comment loaded"))
          (should (string-search (concat "Bearer " key) received))
          (dolist (buffer (buffer-list))
            (should-not (string-search key (with-current-buffer buffer (buffer-string))))))
      (delete-process llm)
      (coedpilot-stop))))

(coedpilot-fixture-case the-status-says-why-the-model-does-without-a-gpu
  (unwind-protect
      (let ((coedpilot-settings '(:libtorch "nowhere")))
        (coedpilot-restart)
        (coedpilot-harness-wait-for (string-prefix-p "ready: The model runs on the processor" (coedpilot--status))))
    (coedpilot-stop)))

(coedpilot-fixture-case the-default-coding-system-is-that-of-closed-files
  (cl-flet ((japanese (name)
              ;; The second byte of the first character is a backslash.
              (encode-coding-string (format "import catalog\n\nprint('表示', catalog.%s(1))\n" name) 'cp932)))
    (coedpilot-fixture-add-file "shop.py" (japanese "fetch_book"))
    (unwind-protect
        (progn
          (cl-letf (((default-value 'buffer-file-coding-system) 'cp932))
            (coedpilot-restart))
          (goto-char (point-min))
          (coedpilot-harness-press "M-f C-f M-d M-d 表示")
          (coedpilot-harness-wait-for (member "shop.py" (coedpilot-harness-listed-files)))
          (let ((coding-system-for-read 'cp932))
            (coedpilot-harness-open "shop.py"))
          (coedpilot-harness-go-to-line 3)
          (coedpilot-fixture-accept)
          (save-buffer)
          (should (equal (coedpilot-harness-read "shop.py") (japanese "表示"))))
      (coedpilot-stop))))

(provide 'coedpilot-life-cycle-test)
;;; coedpilot-life-cycle-test.el ends here
