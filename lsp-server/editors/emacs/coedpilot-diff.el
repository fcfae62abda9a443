;;; coedpilot-diff.el --- Colour the diff of a CoEdPilot fix  -*- lexical-binding: t; -*-

;;; Commentary:

;; Colours the lines of a diff, and the words in which a removed line differs
;; from the one that replaces it.

;;; Code:

(require 'cl-lib)
(require 'diff-mode)

(defun coedpilot-diff--words (line)
  "Return LINE after its sign, cut into words and other characters."
  (cl-loop with start = 1
           while (string-match "[[:alnum:]_]+\\|." line start)
           collect (match-string-no-properties 0 line)
           do (setq start (match-end 0))))

(defun coedpilot-diff--mark-difference (line other face)
  "Give FACE to the words in which LINE differs from OTHER."
  (let* ((words (coedpilot-diff--words line))
         (others (coedpilot-diff--words other))
         (first (cl-mismatch words others :test #'equal)))
    (when first
      (let* ((after (- (length words)
                       (cl-mismatch (reverse (nthcdr first words)) (reverse (nthcdr first others)) :test #'equal)))
             (column (lambda (index) (1+ (length (apply #'concat (cl-subseq words 0 index)))))))
        (add-face-text-property (funcall column first) (funcall column after) face nil line)))))

(defun coedpilot-diff-colour (diff)
  "Return DIFF with faces."
  (let ((lines (split-string diff "\n" t))
        (removed nil))
    (dolist (line lines)
      (pcase (aref line 0)
        (?- (add-face-text-property 0 (length line) 'diff-removed nil line)
            (setq removed (nconc removed (list line))))
        (?+ (add-face-text-property 0 (length line) 'diff-added nil line)
            (when-let* ((old (pop removed)))
              (coedpilot-diff--mark-difference old line 'diff-refine-removed)
              (coedpilot-diff--mark-difference line old 'diff-refine-added)))
        (?@ (add-face-text-property 0 (length line) 'diff-hunk-header nil line)
            (setq removed nil))
        (_ (setq removed nil))))
    (mapconcat (lambda (line) (concat line "\n")) lines "")))

(provide 'coedpilot-diff)
;;; coedpilot-diff.el ends here
