;;; coedpilot-projects.el --- Which CoEdPilot server follows which buffer  -*- lexical-binding: t; -*-

;;; Commentary:

;; Each project has one server, which stays down once it has ended.

;;; Code:

(require 'coedpilot-moves)
(require 'coedpilot-offer)
(require 'coedpilot-problems)
(require 'project)

(defconst coedpilot-projects--max-bytes (* 2 1024 1024))

(defvar coedpilot-projects--servers nil
  "The servers, as an alist by project root.")

(defvar coedpilot-projects--timer nil)

(defun coedpilot-projects--root ()
  "Return the root of the current project, or nil."
  (when-let* (((not (file-remote-p default-directory)))
              (project (project-current)))
    (file-truename (project-root project))))

(defun coedpilot-projects-refusal ()
  "Return why the current buffer cannot be followed, or nil."
  (cond ((or (not buffer-file-name) (file-remote-p buffer-file-name))
         "this buffer is not a local file")
        ((> (1- (position-bytes (1+ (buffer-size)))) coedpilot-projects--max-bytes)
         "this file is over 2 MB")
        ((not enable-multibyte-characters)
         "this file is open as bytes")))

(defun coedpilot-projects-server ()
  "Return the server of the current buffer or of its project, or nil."
  (if-let* ((document (coedpilot-sync-current)))
      (coedpilot-document-server document)
    (cdr (assoc (coedpilot-projects--root) coedpilot-projects--servers))))

(defun coedpilot-projects--poll ()
  "Catch up with what no hook announces, such as Flymake's reports."
  (coedpilot-sync-flush)
  (coedpilot-flags-relist)
  (pcase-dolist (`(,_root . ,server) coedpilot-projects--servers)
    (coedpilot-problems-forward server)))

(defun coedpilot-projects--start ()
  "Start and return a server for the current project."
  (let* ((root (coedpilot-projects--root))
         (server (coedpilot-server-start root #'coedpilot-flags-receive)))
    (push (cons root server) coedpilot-projects--servers)
    (coedpilot-moves-watch (lambda () (mapcar #'cdr coedpilot-projects--servers)))
    (unless coedpilot-projects--timer
      (setq coedpilot-projects--timer (run-with-timer 1 1 #'coedpilot-projects--poll)))
    server))

(defun coedpilot-projects-ensure-server ()
  "Return the server of the current project, which is started if there is none."
  (or (coedpilot-projects-server) (coedpilot-projects--start)))

(defun coedpilot-projects-attach ()
  "Have the project's server follow the current buffer, if it can."
  (unless (or (coedpilot-sync-current) (coedpilot-projects-refusal))
    (coedpilot-sync-open (coedpilot-projects-ensure-server))
    (add-hook 'kill-buffer-hook #'coedpilot-projects-detach nil t)
    (add-hook 'change-major-mode-hook #'coedpilot-projects-detach nil t)
    ;; Eglot replaces all Flymake backends with its own.
    (add-hook 'eglot-managed-mode-hook #'coedpilot-flags-show nil t)
    (coedpilot-flags-show)))

(defun coedpilot-projects-detach ()
  "Stop following the current buffer."
  (when (coedpilot-sync-current)
    (when (coedpilot-offer-shown)
      (coedpilot-offer-close))
    (remove-hook 'kill-buffer-hook #'coedpilot-projects-detach t)
    (remove-hook 'change-major-mode-hook #'coedpilot-projects-detach t)
    (remove-hook 'eglot-managed-mode-hook #'coedpilot-flags-show t)
    (coedpilot-sync-close)
    (coedpilot-flags-hide)))

(defun coedpilot-projects-stop-all ()
  "End every server, and follow no buffer."
  (coedpilot-offer-close)
  (coedpilot-moves-stop)
  (when coedpilot-projects--timer
    (cancel-timer coedpilot-projects--timer)
    (setq coedpilot-projects--timer nil))
  (while coedpilot-projects--servers
    (coedpilot-server-stop (cdr (pop coedpilot-projects--servers))))
  (dolist (document coedpilot-sync-documents)
    (with-current-buffer (coedpilot-document-buffer document)
      (coedpilot-projects-detach))))

(provide 'coedpilot-projects)
;;; coedpilot-projects.el ends here
