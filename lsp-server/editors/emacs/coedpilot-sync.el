;;; coedpilot-sync.el --- Keep a server's copy of a buffer current  -*- lexical-binding: t; -*-

;;; Commentary:

;; Each followed buffer has a hidden copy of the text that its server knows.
;; A change is found by comparing the two, as change hooks miss edits that
;; are made through an indirect buffer or with the hooks inhibited.

;;; Code:

(require 'coedpilot-server)

(defconst coedpilot-sync--pause 0.1
  "How many seconds after the last change it is sent.")

(cl-defstruct (coedpilot-document (:constructor coedpilot-document--make) (:copier nil))
  server buffer file
  (copy nil :documentation "A buffer with the text that the server has.")
  version
  (tick nil :documentation "The buffer's modification count when it was sent."))

(defvar coedpilot-sync-documents nil
  "The documents of all followed buffers.")

(defvar-local coedpilot-sync-document nil
  "This buffer's document, if it is followed.")

(defvar coedpilot-sync--timer nil)

(defvar coedpilot-sync--last-version 0
  "No version is used twice, so each names one text even if a file is reopened.")

(defun coedpilot-sync-current ()
  "Return the current buffer's document, or nil.
A clone of a buffer inherits the variable, but is not followed."
  (and coedpilot-sync-document
       (eq (coedpilot-document-buffer coedpilot-sync-document) (current-buffer))
       coedpilot-sync-document))

(defun coedpilot-sync-uri (document)
  "Return the URI of DOCUMENT."
  (coedpilot-server-uri (coedpilot-document-file document)))

(defun coedpilot-sync--next-version (document)
  "Give DOCUMENT a new version, and return it."
  (setf (coedpilot-document-version document) (cl-incf coedpilot-sync--last-version)))

(defun coedpilot-sync--notify (document method fields &rest params)
  "Send METHOD about DOCUMENT, which is described by FIELDS, with PARAMS."
  (coedpilot-server-notify (coedpilot-document-server document) method
                           `(:textDocument (:uri ,(coedpilot-sync-uri document) ,@fields) ,@params)))

(defun coedpilot-sync--text (from to)
  "Return the text between FROM and TO as the server gets it."
  (coedpilot-server-text (buffer-substring-no-properties from to)))

(defun coedpilot-sync--position (position)
  "Return the LSP form of POSITION."
  (save-excursion
    (goto-char position)
    (forward-line 0)
    (list :line (1- (line-number-at-pos))
          :character (/ (length (encode-coding-string (coedpilot-sync--text (point) position) 'utf-16le t)) 2))))

(defun coedpilot-sync--common-suffix (copy limit)
  "Count the characters, up to LIMIT, in which this buffer ends like COPY."
  (let ((end (point-max))
        (copy-end (1+ (buffer-size copy)))
        (same 0))
    ;; Emacs compares only forwards, hence a bisection.
    (while (< same limit)
      (let ((try (/ (+ same limit 1) 2)))
        (if (zerop (compare-buffer-substrings nil (- end try) (- end same) copy (- copy-end try) (- copy-end same)))
            (setq same try)
          (setq limit (1- try)))))
    same))

(defun coedpilot-sync--take-change (copy)
  "Make COPY like the current buffer, and return the change, or nil if none.
The change covers whole lines."
  (let* ((case-fold-search nil)
         (difference (abs (compare-buffer-substrings nil nil nil copy nil nil))))
    (unless (zerop difference)
      (let* ((suffix (coedpilot-sync--common-suffix copy (- (min (buffer-size) (buffer-size copy)) (1- difference))))
             (from (progn (goto-char difference) (forward-line 0) (point)))
             (to (progn (goto-char (- (point-max) suffix)) (forward-line 1) (point)))
             (kept (- (point-max) to))
             (text (buffer-substring-no-properties from to)))
        (with-current-buffer copy
          (let* ((old-to (- (point-max) kept))
                 (range (list :start (coedpilot-sync--position from) :end (coedpilot-sync--position old-to))))
            (delete-region from old-to)
            (goto-char from)
            (insert text)
            (list :range range :text (coedpilot-server-text text))))))))

(defun coedpilot-sync-flush ()
  "Bring the servers up to date with all followed buffers."
  (dolist (document coedpilot-sync-documents)
    (with-current-buffer (coedpilot-document-buffer document)
      (unless (eql (buffer-chars-modified-tick) (coedpilot-document-tick document))
        (setf (coedpilot-document-tick document) (buffer-chars-modified-tick))
        (when-let* ((change (save-excursion
                              (save-restriction
                                (widen)
                                (coedpilot-sync--take-change (coedpilot-document-copy document))))))
          (coedpilot-sync--notify document :textDocument/didChange
                                  (list :version (coedpilot-sync--next-version document))
                                  :contentChanges (vector change)))))))

(defun coedpilot-sync--flush-soon (&rest _)
  "Update the servers after a pause in the typing."
  (when coedpilot-sync--timer
    (cancel-timer coedpilot-sync--timer))
  (setq coedpilot-sync--timer (run-with-timer coedpilot-sync--pause nil #'coedpilot-sync-flush)))

(defun coedpilot-sync--saved ()
  "Tell the server that this buffer was saved."
  (when-let* ((document (coedpilot-sync-current)))
    (coedpilot-sync-flush)
    (coedpilot-sync--notify document :textDocument/didSave nil)))

(defun coedpilot-sync-open (server)
  "Have SERVER follow the current buffer."
  (let ((copy (generate-new-buffer " *coedpilot copy*" t))
        (language (replace-regexp-in-string "\\(?:-ts\\)?-mode\\'" "" (symbol-name major-mode)))
        (text (save-restriction (widen) (buffer-substring-no-properties (point-min) (point-max)))))
    (with-current-buffer copy
      (insert text))
    (setq coedpilot-sync-document
          (coedpilot-document--make :server server :buffer (current-buffer) :file (file-truename buffer-file-name)
                                    :copy copy :tick (buffer-chars-modified-tick)))
    (push coedpilot-sync-document coedpilot-sync-documents)
    (add-hook 'after-change-functions #'coedpilot-sync--flush-soon nil t)
    ;; First, so that the user's edits are not merged with those of a formatter or a reload.
    (add-hook 'before-save-hook #'coedpilot-sync-flush -90 t)
    (add-hook 'before-revert-hook #'coedpilot-sync-flush -90 t)
    (add-hook 'after-save-hook #'coedpilot-sync--saved nil t)
    (coedpilot-sync--notify coedpilot-sync-document :textDocument/didOpen
                            (list :version (coedpilot-sync--next-version coedpilot-sync-document)
                                  :languageId language
                                  :text (coedpilot-server-text text)))))

(defun coedpilot-sync-close ()
  "Stop following the current buffer."
  (when-let* ((document (coedpilot-sync-current)))
    (setq coedpilot-sync-document nil
          coedpilot-sync-documents (remq document coedpilot-sync-documents))
    (remove-hook 'after-change-functions #'coedpilot-sync--flush-soon t)
    (remove-hook 'before-save-hook #'coedpilot-sync-flush t)
    (remove-hook 'before-revert-hook #'coedpilot-sync-flush t)
    (remove-hook 'after-save-hook #'coedpilot-sync--saved t)
    ;; Not yet: turning the global mode off goes through all buffers, and fails on a dead one.
    (run-with-timer 0 nil #'kill-buffer (coedpilot-document-copy document))
    (coedpilot-sync--notify document :textDocument/didClose nil)))

(defun coedpilot-sync-request (server method params on-result)
  "Update the servers, and then send SERVER a request.
METHOD, PARAMS and ON-RESULT are as for `coedpilot-server-request'."
  (coedpilot-sync-flush)
  (coedpilot-server-request server method params on-result))

(defun coedpilot-sync-line (range end)
  "Return the line, counted from 0, of END in RANGE: :start or :end."
  (plist-get (plist-get range end) :line))

(defun coedpilot-sync-line-start (line)
  "Return the start of LINE, counted from 0 in the whole buffer."
  (save-excursion
    (save-restriction
      (widen)
      (goto-char (point-min))
      (forward-line line)
      (point))))

(provide 'coedpilot-sync)
;;; coedpilot-sync.el ends here
