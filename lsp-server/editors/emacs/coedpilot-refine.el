;;; coedpilot-refine.el --- Have CoEdPilot address a typed comment  -*- lexical-binding: t; -*-

;;; Commentary:

;; An LLM can take minutes over a comment, so the user may move on meanwhile.

;;; Code:

(require 'coedpilot-offer)

(defun coedpilot-refine--on-return (buffer function)
  "Call FUNCTION once, after the next command that ends in BUFFER."
  (with-current-buffer buffer
    (letrec ((once (lambda ()
                     (remove-hook 'post-command-hook once t)
                     (funcall function))))
      (add-hook 'post-command-hook once nil t))))

(defun coedpilot-refine--receive (document tick time range answer)
  "Say the intention in ANSWER, and offer its options for RANGE of DOCUMENT.
TICK is the buffer's modification count at the request, which was at TIME."
  (let* ((buffer (coedpilot-document-buffer document))
         (intention (plist-get answer :intention))
         (options (plist-get answer :options))
         (understood (string-trim (format "understood as: %s. %s" intention (plist-get answer :message)))))
    (cond ((seq-empty-p options)
           (coedpilot-server-say understood))
          ((not (and (buffer-live-p buffer) (eql (buffer-chars-modified-tick buffer) tick)))
           (coedpilot-server-say (concat understood " Not offered, as the buffer has changed.")))
          ((eq buffer (window-buffer))
           (coedpilot-server-say understood)
           (with-current-buffer buffer
             (coedpilot-offer-present document (list :reason intention :range range :fixes options) time)))
          (t
           (coedpilot-server-say (format "%s The fix shows when you return to %s." understood (buffer-name buffer)))
           (coedpilot-refine--on-return
            buffer (lambda () (coedpilot-refine--receive document tick time range answer)))))))

(defun coedpilot-refine-request (document range comment)
  "Ask for edits that address COMMENT on RANGE of DOCUMENT, the current buffer's."
  (coedpilot-offer-close)
  (coedpilot-server-say "working on the comment")
  (let ((tick (buffer-chars-modified-tick))
        (time (current-time)))
    (coedpilot-sync-request (coedpilot-document-server document) :coedpilot/refine
                            (list :uri (coedpilot-sync-uri document) :range range
                                  :comment (coedpilot-server-text comment))
                            (lambda (answer) (coedpilot-refine--receive document tick time range answer)))))

(provide 'coedpilot-refine)
;;; coedpilot-refine.el ends here
