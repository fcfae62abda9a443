;;; coedpilot-edit.el --- Apply a CoEdPilot fix  -*- lexical-binding: t; -*-

;;; Commentary:

;; Applies a fix to the current buffer as one undo step, or not at all.

;;; Code:

(require 'coedpilot-sync)

(defun coedpilot-edit--point (position)
  "Return the place in this buffer of POSITION, whose column is in UTF-16 units."
  (goto-char (coedpilot-sync-line-start (plist-get position :line)))
  (let ((units (plist-get position :character)))
    (while (and (> units 0) (not (eolp)))
      (cl-decf units (if (<= #x10000 (char-after) #x10ffff) 2 1))
      (forward-char)))
  (point))

(defun coedpilot-edit--region (range)
  "Return the LSP RANGE as (FROM TO)."
  (list (coedpilot-edit--point (plist-get range :start)) (coedpilot-edit--point (plist-get range :end))))

(defun coedpilot-edit--replacements (fix)
  "Return the edits of FIX as (FROM TO TEXT), the last in the buffer first."
  (let ((edits (plist-get (elt (plist-get (plist-get fix :edit) :documentChanges) 0) :edits)))
    (nreverse (sort (mapcar (lambda (edit)
                              (append (coedpilot-edit--region (plist-get edit :range))
                                      (list (plist-get edit :newText))))
                            edits)
                    #'car-less-than-car))))

(defun coedpilot-edit--lines (region)
  "Return the lines that REGION, a list (FROM TO ...), touches."
  (let* ((from (progn (goto-char (car region)) (forward-line 0) (point)))
         ;; An insertion at the start of a line changes that line too.
         (to (progn (goto-char (cadr region)) (unless (and (bolp) (> (point) from)) (forward-line 1)) (point))))
    (split-string (buffer-substring-no-properties from to) "\r?\n")))

(defun coedpilot-edit--fits-p (diff regions)
  "Return non-nil if each removed line of DIFF is in one of REGIONS."
  (let ((present (mapcan #'coedpilot-edit--lines regions)))
    (cl-loop for line in (split-string diff "\n")
             always (or (not (string-prefix-p "-" line)) (member (substring line 1) present)))))

(defun coedpilot-edit-apply (range fix)
  "Apply FIX, which is for the lines of RANGE.
Return nil, or the reason why it was not applied."
  (save-excursion
    (save-restriction
      (widen)
      (let ((replacements (coedpilot-edit--replacements fix)))
        (cond
         (buffer-read-only "this buffer is read-only")
         ;; The server takes it for a line end, and so counts lines differently.
         ((progn (goto-char (point-min)) (re-search-forward "\r[^\n]" nil t))
          "this file has a carriage return inside a line")
         ((not (coedpilot-edit--fits-p (plist-get fix :diff) (cons (coedpilot-edit--region range) replacements)))
          "the fix is for other text than the buffer has")
         (t
          (undo-boundary)
          (atomic-change-group
            (pcase-dolist (`(,from ,to ,text) replacements)
              (delete-region from to)
              (goto-char from)
              (insert text)))
          (undo-boundary)
          nil))))))

(provide 'coedpilot-edit)
;;; coedpilot-edit.el ends here
