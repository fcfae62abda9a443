;;; coedpilot-encoding.el --- CoEdPilot and files that are not in UTF-8  -*- lexical-binding: t; -*-

;;; Commentary:

;; Names the user's encoding for the server, and keeps from a buffer what its
;; own cannot hold.

;;; Code:

(require 'cl-lib)

(defconst coedpilot-encoding--known-to-java
  (rx bos (or (seq "windows-125" (any "0-8")) (seq "iso-8859-" (or (any "1-9") "13" "15"))
              "shift_jis" "euc-jp" "euc-kr" "big5" "gbk" "gb2312" "gb18030" "koi8-r" "koi8-u")
      eos)
  "MIME charsets.  For one that Java lacks, the server refuses all settings.")

(defun coedpilot-encoding-configured ()
  "Return Java's name for the default coding system, or nil if that is UTF-8."
  (let* ((coding (coding-system-base (default-value 'buffer-file-coding-system)))
         (name (symbol-name (coding-system-get coding :mime-charset))))
    (cond ((eq coding 'japanese-cp932) "windows-31j")
          ((string-match-p coedpilot-encoding--known-to-java name) name))))

(defun coedpilot-encoding-check-edits (edits)
  "Return why this buffer could not be saved after EDITS, or nil."
  (let ((coding (coding-system-base buffer-file-coding-system)))
    ;; A file of ASCII alone has none yet, and gets one that fits when it is saved.
    (unless (eq (coding-system-type coding) 'undecided)
      (cl-loop for character across (mapconcat (lambda (edit) (plist-get edit :newText)) edits "")
               for text = (string character)
               ;; Encoding does not fail: it gives a blank or a lookalike.
               unless (or (< character 128)
                          (equal text (decode-coding-string (encode-coding-string text coding) coding)))
               return (format "is in %s, which has no %s (U+%04X)" coding text character)))))

(provide 'coedpilot-encoding)
;;; coedpilot-encoding.el ends here
