;;; coedpilot-moves.el --- Tell CoEdPilot of moved and deleted files  -*- lexical-binding: t; -*-

;;; Commentary:

;; Emacs has no hook for these, so its commands are advised.  `rename-file'
;; itself is not, as each backup goes through it.

;;; Code:

(require 'coedpilot-server)

(defvar coedpilot-moves--servers nil
  "A function that returns the servers.")

(defvar coedpilot-moves--is-inside nil
  "Non-nil within an advised function, as one may call another.")

(defconst coedpilot-moves--advice
  '((rename-visited-file . coedpilot-moves--rename-visited)
    (dired-rename-file . coedpilot-moves--rename)
    (vc-rename-file . coedpilot-moves--rename)
    (dired-delete-file . coedpilot-moves--delete)
    (vc-delete-file . coedpilot-moves--delete)))

(defun coedpilot-moves--local-name (file)
  "Return FILE as a server knows it, or nil.  A link stands for itself."
  (when-let* ((name (and file (directory-file-name (expand-file-name file))))
              ((not (file-remote-p name))))
    (expand-file-name (file-name-nondirectory name) (file-truename (file-name-directory name)))))

(defun coedpilot-moves--report (file operation &optional new-name)
  "Call OPERATION, and tell the servers if FILE is gone after it.
For a move, the function NEW-NAME then returns where it went."
  (let* ((old (and (not coedpilot-moves--is-inside) (coedpilot-moves--local-name file)))
         (existed (and old (file-exists-p old)))
         (coedpilot-moves--is-inside t))
    (prog1 (funcall operation)
      (when (and existed (not (file-exists-p old)))
        (let ((new (and new-name (coedpilot-moves--local-name (funcall new-name))))
              (uri (coedpilot-server-uri old)))
          (dolist (server (funcall coedpilot-moves--servers))
            (when (and (coedpilot-server-root server) (string-prefix-p (coedpilot-server-root server) old))
              (if new
                  (coedpilot-server-notify server :workspace/didRenameFiles
                                           `(:files [(:oldUri ,uri :newUri ,(coedpilot-server-uri new))]))
                (coedpilot-server-notify server :workspace/didDeleteFiles `(:files [(:uri ,uri)]))))))))))

(defun coedpilot-moves--rename-visited (rename &rest arguments)
  "Call RENAME with ARGUMENTS, and report the move of this buffer's file."
  (coedpilot-moves--report buffer-file-name (lambda () (apply rename arguments)) #'buffer-file-name))

(defun coedpilot-moves--rename (rename old new &rest arguments)
  "Call RENAME with OLD, NEW and further ARGUMENTS, and report the move."
  (let ((target (expand-file-name (if (directory-name-p new) (file-name-nondirectory (directory-file-name old)) "")
                                  (expand-file-name new))))
    (coedpilot-moves--report old (lambda () (apply rename old new arguments)) (lambda () target))))

(defun coedpilot-moves--delete (delete file &rest arguments)
  "Call DELETE with FILE and further ARGUMENTS, and report the deletion."
  (coedpilot-moves--report (and (stringp file) file) (lambda () (apply delete file arguments))))

(defun coedpilot-moves-watch (servers)
  "Report each move or deletion to the result of the function SERVERS."
  (setq coedpilot-moves--servers servers)
  (pcase-dolist (`(,command . ,advice) coedpilot-moves--advice)
    (advice-add command :around advice)))

(defun coedpilot-moves-stop ()
  "Report no more."
  (pcase-dolist (`(,command . ,advice) coedpilot-moves--advice)
    (advice-remove command advice)))

(provide 'coedpilot-moves)
;;; coedpilot-moves.el ends here
