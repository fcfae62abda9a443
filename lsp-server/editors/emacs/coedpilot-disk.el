;;; coedpilot-disk.el --- What CoEdPilot's server read from disk  -*- lexical-binding: t; -*-

;;; Commentary:

;; An edit of a file that the server does not follow has no version.  These
;; checks stand in for one.  Each returns nil, or what is wrong with the file.

;;; Code:

(require 'coedpilot-server)

(defun coedpilot-disk-check-file (file root time)
  "Check that FILE is as a server for ROOT could read it from TIME on."
  (let ((attributes (file-attributes file)))
    (cond ((not (file-regular-p file)) "no longer exists")
          ((not (and root (file-in-directory-p file root))) "is outside the project")
          ((not (file-readable-p file)) "cannot be read")
          ;; A file that is moved into place keeps its modification time, and Windows has no other.
          ((not (and (time-less-p (file-attribute-modification-time attributes) time)
                     (time-less-p (file-attribute-status-change-time attributes) time)))
           "has changed on disk"))))

(defun coedpilot-disk--read (file)
  "Return the text of FILE: as UTF-8 or UTF-16, or else in this buffer's coding."
  (let ((own buffer-file-coding-system))
    (with-temp-buffer
      (set-buffer-multibyte nil)
      (insert-file-contents-literally file)
      (let* ((unicode (if (looking-at-p "\377\376\\|\376\377") 'utf-16-unix 'utf-8-unix))
             (text (decode-coding-string (buffer-string) unicode)))
        ;; If the server took another encoding, the fix's diff shows it wherever that matters.
        (if (equal text (coedpilot-server-text text)) text (decode-coding-string (buffer-string) own))))))

(defun coedpilot-disk-check-buffer (file)
  "Check that the current buffer is what the server made of FILE."
  (let* ((on-disk (coedpilot-disk--read file))
         (comparable (lambda (text) (replace-regexp-in-string "\r\n?" "\n" (string-remove-prefix "\ufeff" text))))
         (text (save-restriction (widen) (buffer-substring-no-properties (point-min) (point-max)))))
    (cond ((equal (funcall comparable text) (funcall comparable on-disk)) nil)
          ((buffer-modified-p) "has unsaved changes that the fix was not written for")
          (t "is not in its buffer as the server read it from disk"))))

(provide 'coedpilot-disk)
;;; coedpilot-disk.el ends here
