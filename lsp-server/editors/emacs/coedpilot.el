;;; coedpilot.el --- Flag the other lines that an edit calls for  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: tools, convenience

;;; Commentary:

;; Turn on `global-coedpilot-mode', edit a file and pause.  The places that
;; should change too appear as Flymake notes, in unopened files as well.
;; `coedpilot-next' goes to one, `coedpilot-preview' shows its fixes, and
;; `coedpilot-accept' applies one.  `coedpilot-finish' previews all places of a
;; change together.  No keys are bound.
;;
;; `coedpilot-load-comments' turns the review comments of a pull request into
;; such notes, and `coedpilot-refine' addresses a comment that you type.
;;
;; The package has its own connection to the server, so it runs beside Eglot.

;;; Code:

(require 'coedpilot-change)
(require 'coedpilot-projects)
(require 'coedpilot-refine)
(require 'subr-x)
(require 'xref)

;;;; The modes

(defun coedpilot--status ()
  "Return in a few words what CoEdPilot is doing for the current buffer."
  (if-let* ((document (coedpilot-sync-current)))
      (let* ((server (coedpilot-document-server document))
             (failure (coedpilot-server-failure server))
             (note (coedpilot-server-note server))
             (count (coedpilot-flags-count server)))
        (concat (if failure (concat "failed: " (string-replace "\n" " " failure)) (coedpilot-server-state server))
                (unless (or failure (string-empty-p note)) (concat ": " (string-remove-suffix "." note)))
                (unless (zerop count) (format ", %d flagged" count))))
    (concat "off: " (or (coedpilot-projects-refusal) "not started"))))

(defun coedpilot--lighter ()
  "Return the status as a mode line construct."
  (concat " CoEd[" (string-replace "%" "%%" (coedpilot--status)) "]"))

(defun coedpilot--reattach ()
  "Follow the current buffer under its new file name."
  (coedpilot-projects-detach)
  (coedpilot-projects-attach))

;;;###autoload
(define-minor-mode coedpilot-mode
  "Flag the other lines that the edits in this buffer call for."
  :group 'coedpilot
  :lighter (:eval (coedpilot--lighter))
  (cond (coedpilot-mode
         (add-hook 'after-set-visited-file-name-hook #'coedpilot--reattach nil t)
         (coedpilot-projects-attach))
        (t
         (remove-hook 'after-set-visited-file-name-hook #'coedpilot--reattach t)
         (coedpilot-projects-detach))))

(defun coedpilot--turn-on ()
  "Turn on `coedpilot-mode' if the buffer has a file."
  (when buffer-file-name
    (coedpilot-mode 1)))

;;;###autoload
(define-globalized-minor-mode global-coedpilot-mode coedpilot-mode coedpilot--turn-on
  :group 'coedpilot
  :predicate '(c-mode c++-mode c-ts-base-mode csharp-mode csharp-ts-mode go-mode go-ts-mode
                      java-mode java-ts-mode js-base-mode kotlin-mode kotlin-ts-mode php-mode php-ts-mode
                      python-base-mode ruby-base-mode rust-mode rust-ts-mode
                      typescript-mode typescript-ts-base-mode)
  (unless global-coedpilot-mode
    (coedpilot-projects-stop-all)))

;;;; Commands

(defun coedpilot--refuse (reason)
  "End the command, telling the user REASON."
  (user-error "CoEdPilot: %s" reason))

(defun coedpilot--server ()
  "Return the running server of the current project."
  (let ((server (coedpilot-projects-server)))
    (cond ((not server)
           (coedpilot--refuse (or (coedpilot-projects-refusal) "no server runs for this project")))
          ((not (coedpilot-server-connection server))
           (coedpilot--refuse (coedpilot-server-failure server)))
          (t server))))

(defun coedpilot--document ()
  "Return the current buffer's document, following the buffer if need be."
  (when-let* ((refusal (coedpilot-projects-refusal)))
    (coedpilot--refuse refusal))
  (coedpilot--server)
  ;; A flag can be in a file of a kind that is not followed otherwise.
  (coedpilot-mode 1)
  (coedpilot-sync-current))

(defun coedpilot--range ()
  "Return the LSP range of the region's lines, or a caret on the current line."
  (let* ((first (1- (line-number-at-pos (if (use-region-p) (region-beginning) (point)) t)))
         (after (if (use-region-p) (line-number-at-pos (1- (region-end)) t) first)))
    `(:start (:line ,first :character 0) :end (:line ,after :character 0))))

(defun coedpilot--request-fixes (accepts)
  "Ask for the fixes of the region or the current line.
With ACCEPTS apply the best one, or else show it."
  (let* ((document (coedpilot--document))
         (ids (and (not (use-region-p)) (coedpilot-flags-ids-at-point (coedpilot-document-server document)))))
    ;; The server knows best where a flag is now, but among several it might not pick the one that a dismissal does.
    (coedpilot-offer-request document (if (cdr ids) (list :id (car ids)) (list :range (coedpilot--range))) accepts))
  (setq deactivate-mark t))

(defun coedpilot-preview ()
  "Show the best fix for the region or the current line.
While a fix is shown, show the next one."
  (interactive)
  (if-let* ((offer (coedpilot-offer-shown)))
      (coedpilot-offer-show-next offer)
    (coedpilot--request-fixes nil)))

(defun coedpilot-finish ()
  "Show all places of an unfinished change as one diff.
They are the uses of a changed declaration, or every match of a rewrite
that you have made twice.  There, `coedpilot-accept' applies them all."
  (interactive)
  (coedpilot-offer-close)
  (coedpilot-change-choose (coedpilot--server)))

(defun coedpilot-accept ()
  "Apply the change or fix that is shown, or else the best one for this place.
If the place is neither flagged nor listed, or the fix changes other
files, show it first.  Those files are visited and left unsaved, with one
undo step in each.  If any of them cannot take the fix, none is changed."
  (interactive)
  (cond (coedpilot-change-shown (coedpilot-change-accept))
        ((coedpilot-offer-shown) (coedpilot-offer-accept (coedpilot-offer-shown)))
        (t (coedpilot--request-fixes t))))

(defun coedpilot-dismiss ()
  "Drop the place that is previewed, or the flag on the current line."
  (interactive)
  (let* ((server (coedpilot--server))
         (offer (coedpilot-offer-shown))
         (id (if offer (coedpilot-offer-id offer) (car (coedpilot-flags-ids-at-point server)))))
    (coedpilot-offer-close)
    (cond (id (coedpilot-sync-request server :coedpilot/dismiss (list :id id) #'ignore))
          ((not offer) (coedpilot-server-say "no flag on this line")))))

(defun coedpilot-next ()
  "Go to the next flag, in this file or another.
\\[xref-go-back] returns."
  (interactive)
  (pcase (coedpilot-flags-after-point (coedpilot--server))
    ('nil (coedpilot-server-say "nothing is flagged; M-x coedpilot-list has less certain places"))
    (`(,file . ,line)
     (xref-push-marker-stack)
     (pop-to-buffer-same-window (or (find-buffer-visiting file) (find-file-noselect file)))
     ;; Only a followed buffer shows its flags, and a review comment can be on any kind of file.
     (coedpilot-mode 1)
     (let ((position (min (coedpilot-sync-line-start line) (max 1 (buffer-size)))))
       (unless (<= (point-min) position (point-max))
         (widen))
       (goto-char position))
     (back-to-indentation))))

(defun coedpilot--xref (location)
  "Return LOCATION as an xref item."
  (xref-make (format "%.0f%%%s  %s"
                     (* 100 (plist-get location :confidence))
                     (if (eq (plist-get location :flagged) t) " flagged" "")
                     (plist-get location :reason))
             (xref-make-file-location (coedpilot-server-file (plist-get location :uri))
                                      (1+ (coedpilot-sync-line (plist-get location :range) :start))
                                      0)))

(defun coedpilot--comment-xrefs (server)
  "Return the review comments of SERVER as xref items."
  (cl-loop for (file line text) in (coedpilot-flags-comments server)
           collect (xref-make text (xref-make-file-location file (1+ line) 0))))

(defun coedpilot-list ()
  "List the review comments, and the project's likely places, flagged or not.
\\[next-error] goes through them."
  (interactive)
  (let ((directory default-directory)
        (server (coedpilot--server)))
    (coedpilot-sync-request
     server :coedpilot/locations nil
     (lambda (answer)
       (if-let* ((xrefs (append (coedpilot--comment-xrefs server)
                                (mapcar #'coedpilot--xref (plist-get answer :locations)))))
           ;; The user may be typing by now, so nothing may take the focus.
           (save-selected-window
             (let ((default-directory directory)
                   (xref-auto-jump-to-first-xref nil))
               (xref--show-xref-buffer (lambda () xrefs) `((window . ,(selected-window))))))
         (coedpilot-server-say "no place to suggest"))))))

(defun coedpilot-describe (text)
  "Say in TEXT what the edits are for.  An empty one clears the description."
  (interactive "sDescribe the edit: ")
  (coedpilot-sync-request (coedpilot--server) :coedpilot/describe (list :text (coedpilot-server-text text))
                          (lambda (_)
                            (coedpilot-server-say (if (string-empty-p text) "description cleared" "description set")))))

(defun coedpilot--report-comments (answer)
  "Say how many comments ANSWER has loaded, and why it skipped the others."
  (let ((loaded (plist-get answer :loaded))
        (skipped (append (plist-get answer :skipped) nil)))
    (coedpilot-server-say
     (concat (format "%d %s loaded" loaded (if (= loaded 1) "comment" "comments"))
             (when skipped (format ", %d skipped:\n%s" (length skipped) (string-join skipped "\n")))))))

;;;###autoload
(defun coedpilot-load-comments (file)
  "Turn the review comments in FILE into flags, in place of any earlier ones.
FILE is the JSON that GitHub's API gives for a pull request's comments."
  (interactive "fFile of review comments: ")
  (when (file-remote-p (expand-file-name file))
    (coedpilot--refuse "the comments must be in a local file"))
  (coedpilot-projects-ensure-server)
  (let ((server (coedpilot--server)))
    (coedpilot-server-say "loading the comments")
    (coedpilot-sync-request server :coedpilot/comments (list :uri (coedpilot-server-uri (file-truename file)))
                            #'coedpilot--report-comments)))

(defun coedpilot-clear-comments ()
  "Drop all review comments, and stop loading any."
  (interactive)
  (coedpilot-offer-close)
  (coedpilot-sync-request (coedpilot--server) :coedpilot/clearComments nil
                          (lambda (_) (coedpilot-server-say "comments cleared"))))

(defun coedpilot-refine (comment)
  "Offer edits that address COMMENT on the region or the current line."
  (interactive "sComment: ")
  (unless (string-blank-p comment)
    (coedpilot-refine-request (coedpilot--document) (coedpilot--range) comment)
    (setq deactivate-mark t)))

(defun coedpilot-predict ()
  "Renew the flags now, even if the server's setting `automatic' is off."
  (interactive)
  (let ((server (coedpilot--server)))
    (coedpilot-sync-request server :coedpilot/predict nil
                            (lambda (_) (coedpilot-server-say (format "%d flagged" (coedpilot-flags-count server)))))))

(defun coedpilot-reset ()
  "Forget the edits so far, and the description."
  (interactive)
  (coedpilot-offer-close)
  (coedpilot-sync-request (coedpilot--server) :coedpilot/reset nil
                          (lambda (_) (coedpilot-server-say "edits and description forgotten"))))

(defun coedpilot-status ()
  "Show the state of this buffer's server, and the cause if something is off."
  (interactive)
  (coedpilot-server-say (coedpilot--status)))

(defun coedpilot-stop ()
  "End the servers of all projects, and turn the mode off everywhere."
  (interactive)
  (global-coedpilot-mode -1))

(defun coedpilot-restart ()
  "Start the servers of all projects anew."
  (interactive)
  (coedpilot-projects-stop-all)
  (dolist (buffer (buffer-list))
    (when (buffer-local-value 'coedpilot-mode buffer)
      (with-current-buffer buffer
        (coedpilot-projects-attach)))))

(provide 'coedpilot)
;;; coedpilot.el ends here
