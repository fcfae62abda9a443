;;; coedpilot-edits-test.el --- Tests of text edits  -*- lexical-binding: t; -*-

;;; Commentary:

;; How edits are written into a buffer, and how its changes are sent.

;;; Code:

(require 'coedpilot-fixture)

(defun coedpilot-edits-test--apply (text diff &rest edits)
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
  (should (equal (coedpilot-edits-test--apply "a\n" "" '(0 0 0 0 "import\n") '(0 0 0 0 "b\n") '(1 0 1 0 "c\n"))
                 '(nil "import\nb\na\nc\n")))
  (should (equal (coedpilot-edits-test--apply "📚x\n" "" '(0 1 0 99 "y")) '(nil "📚y\n"))))

(ert-deftest coedpilot-indents-a-line-outside-the-range ()
  (should (equal (coedpilot-edits-test--apply "a\nb\n" "-a\n-b\n+c\n+  b\n" '(0 0 1 0 "c\n") '(1 0 1 0 "  "))
                 '(nil "c\n  b\n"))))

(ert-deftest coedpilot-refuses-a-fix-for-other-text ()
  (pcase-dolist (`(,text ,diff) '(("b\na\n" "-a\n+c\n") ("a\nb\rb\n" "-a\n+c\n") ("é\377\n" "-é\ufffd\n+c\n")))
    (pcase-let ((`(,refusal ,after) (coedpilot-edits-test--apply text diff '(0 0 1 0 "c\n"))))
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

(provide 'coedpilot-edits-test)
;;; coedpilot-edits-test.el ends here
