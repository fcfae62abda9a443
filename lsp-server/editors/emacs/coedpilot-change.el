;;; coedpilot-change.el --- Finish a whole change with CoEdPilot  -*- lexical-binding: t; -*-

;;; Commentary:

;; All places of one change: a buffer with their diff, from which they are
;; applied together.

;;; Code:

(require 'coedpilot-diff)
(require 'coedpilot-fix)

(defvar-local coedpilot-change-shown nil
  "In the preview of a change, (SERVER ANSWER TIME).
ANSWER is that to a request at TIME.")

(defun coedpilot-change--places (count)
  "Return COUNT with its noun."
  (format "%d %s" count (if (= count 1) "place" "places")))

(defun coedpilot-change--position ()
  "Return a value that differs once the user has moved or typed."
  (list (selected-window) (window-buffer) (buffer-chars-modified-tick (window-buffer)) (window-point)))

(defun coedpilot-change--heading (change answer)
  "Return the lines over the diff in ANSWER, which finishes CHANGE."
  (let ((left (length (plist-get answer :unresolved))))
    (concat (format "%s (%s)\n" (plist-get change :summary) (plist-get change :certainty))
            (coedpilot-change--places (- (plist-get change :places) left))
            (when (> left 0) (format ", and %d without a safe text" left))
            (substitute-command-keys ". \\[coedpilot-accept] applies all, and \\[quit-window] none.\n")
            (mapconcat (lambda (note) (concat note "\n")) (plist-get answer :notes)))))

(defun coedpilot-change--show (change shown takes-focus)
  "Show CHANGE, with SHOWN as `coedpilot-change-shown'.
With TAKES-FOCUS select its window."
  (with-current-buffer (get-buffer-create "*CoEdPilot change*")
    (special-mode)
    (setq coedpilot-change-shown shown)
    (let ((inhibit-read-only t)
          (answer (cadr shown)))
      (erase-buffer)
      (insert (propertize (coedpilot-change--heading change answer) 'face 'diff-header)
              (coedpilot-diff-colour (plist-get answer :diff))))
    (goto-char (point-min))
    (funcall (if takes-focus #'pop-to-buffer #'display-buffer) (current-buffer))))

(defun coedpilot-change--preview (server change)
  "Ask SERVER for the edit that finishes CHANGE, and show it."
  (let ((time (current-time))
        (position (coedpilot-change--position)))
    (coedpilot-server-say (concat "checking " (coedpilot-change--places (plist-get change :places))))
    (coedpilot-sync-request
     server :coedpilot/finish (list :id (plist-get change :id))
     (lambda (answer)
       (if (string-empty-p (plist-get answer :diff))
           (coedpilot-server-say
            (string-join (cons "no place has a safe text." (append (plist-get answer :notes) nil)) " "))
         (coedpilot-change--show change (list server answer time) (equal position (coedpilot-change--position))))))))

(defun coedpilot-change--ask (server unfinished)
  "Have the user choose among the UNFINISHED of SERVER, and preview that."
  (let ((named (mapcar (lambda (change)
                         (cons (format "%s  %s (%s, %s)" (plist-get change :id) (plist-get change :summary)
                                       (coedpilot-change--places (plist-get change :places))
                                       (plist-get change :certainty))
                               change))
                       unfinished)))
    (coedpilot-change--preview
     server (cdr (assoc (completing-read "Change to finish: " named nil t nil nil (caar named)) named)))))

(defun coedpilot-change-choose (server)
  "Preview an unfinished change of SERVER.  Among several ask which."
  (coedpilot-sync-request
   server :coedpilot/changes nil
   (lambda (answer)
     (pcase (append (plist-get answer :changes) nil)
       ('nil (coedpilot-server-say "no change to finish; change a declaration, or make the same rewrite twice"))
       (`(,only) (coedpilot-change--preview server only))
       ;; The connection reads nothing more until this function returns.
       (several (run-at-time 0 nil #'coedpilot-change--ask server several))))))

(defun coedpilot-change-accept ()
  "Apply the change that is shown in the current buffer."
  (pcase-let* ((`(,server ,answer ,time) coedpilot-change-shown)
               (nowhere '(:line 0 :character 0))
               (refusal (coedpilot-fix-apply answer (list :start nowhere :end nowhere) server time))
               (files (length (plist-get (plist-get answer :edit) :documentChanges))))
    (quit-window t)
    (if refusal
        (coedpilot-server-say (concat "not applied, as " refusal))
      (coedpilot-sync-request server :workspace/executeCommand '(:command "coedpilot.accepted") #'ignore)
      (coedpilot-server-say (format "changed %d %s%s" files (if (= files 1) "file" "files")
                                    (substitute-command-keys "; \\[save-some-buffers] saves all"))))))

(provide 'coedpilot-change)
;;; coedpilot-change.el ends here
