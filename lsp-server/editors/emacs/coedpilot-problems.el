;;; coedpilot-problems.el --- Tell CoEdPilot of other sources' errors  -*- lexical-binding: t; -*-

;;; Commentary:

;; Passes on the errors that Flymake has from other backends, such as Eglot,
;; in unopened files too.

;;; Code:

(require 'coedpilot-flags)

(defun coedpilot-problems--error-p (diagnostic)
  "Return non-nil if DIAGNOSTIC is an error from another source."
  (let ((type (flymake-diagnostic-type diagnostic)))
    (and (not (coedpilot-flags-own-p diagnostic))
         (or (eq type :error) (eq (get type 'flymake-category) 'flymake-error)))))

(defun coedpilot-problems--errors (diagnostics line-function)
  "Return the errors among DIAGNOSTICS in LSP's form.
LINE-FUNCTION gives the line of one, counted from 1."
  (cl-loop for diagnostic in diagnostics
           when (coedpilot-problems--error-p diagnostic)
           ;; The server goes by lines, so the columns need no converting.
           collect (let ((line-start (list :line (1- (funcall line-function diagnostic)) :character 0)))
                     (list :range (list :start line-start :end line-start)
                           :severity 1
                           :message (coedpilot-server-text (flymake-diagnostic-text diagnostic))))))

(defun coedpilot-problems--in-buffer ()
  "Return Flymake's errors in the current buffer."
  (save-restriction
    (widen)
    ;; Unlike a diagnostic's own position, its overlay moves with the text.
    (cl-loop for overlay in (and flymake-mode (overlays-in (point-min) (point-max)))
             for diagnostic = (overlay-get overlay 'flymake-diagnostic)
             when diagnostic
             nconc (coedpilot-problems--errors (list diagnostic)
                                               (lambda (_) (line-number-at-pos (overlay-start overlay)))))))

(defun coedpilot-problems--current (server)
  "Return the errors in the files of SERVER, as an alist by file name."
  (let ((root (coedpilot-server-root server))
        (followed (cl-loop for document in coedpilot-sync-documents
                           when (eq (coedpilot-document-server document) server)
                           collect (cons (coedpilot-document-file document)
                                         (with-current-buffer (coedpilot-document-buffer document)
                                           (coedpilot-problems--in-buffer))))))
    (nconc (cl-loop for (file . diagnostics) in flymake-list-only-diagnostics
                    for errors = (and root (string-prefix-p root file) (not (assoc file followed))
                                      (coedpilot-problems--errors
                                       diagnostics (lambda (each) (or (car-safe (flymake-diagnostic-beg each)) 1))))
                    when errors collect (cons file errors))
           (cl-remove-if-not #'cdr followed))))

(defun coedpilot-problems-forward (server)
  "Tell SERVER of the files whose errors have changed."
  (let ((told (coedpilot-server-problems server))
        (current (coedpilot-problems--current server)))
    (setf (coedpilot-server-problems server) current)
    (dolist (file (delete-dups (mapcar #'car (append told current))))
      (unless (equal (assoc file told) (assoc file current))
        (coedpilot-server-notify server :coedpilot/problems
                                 (list :uri (coedpilot-server-uri file)
                                       :diagnostics (vconcat (cdr (assoc file current)))))))))

(provide 'coedpilot-problems)
;;; coedpilot-problems.el ends here
