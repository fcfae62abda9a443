;;; coedpilot.el --- Flag the other lines that an edit calls for  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: tools, convenience

;;; Commentary:

;; Turn on `global-coedpilot-mode', edit a file and pause.  The places that
;; should change too appear as Flymake notes, in unopened files as well.
;; `coedpilot-next' goes to one, `coedpilot-preview' shows its fixes, and
;; `coedpilot-accept' applies one.  No keys are bound.
;;
;; The package has its own connection to the server, so it runs beside Eglot.

;;; Code:

(require 'coedpilot-projects)
(require 'xref)

;;;; The modes

(defun coedpilot--status ()
  "Return in a few words what CoEdPilot is doing for the current buffer."
  (if-let* ((document (coedpilot-sync-current)))
      (let* ((server (coedpilot-document-server document))
             (trouble (coedpilot-server-trouble server))
             (count (coedpilot-flags-count server)))
        (concat (if trouble (concat "failed: " (string-replace "\n" " " trouble)) (coedpilot-server-state server))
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
           (coedpilot--refuse (coedpilot-server-trouble server)))
          (t server))))

(defun coedpilot--request-fixes (accepts)
  "Ask for the fixes of the region or the current line.
With ACCEPTS apply the best one, or else show it."
  (when-let* ((refusal (coedpilot-projects-refusal)))
    (coedpilot--refuse refusal))
  (coedpilot--server)
  ;; A flag can be in a file of a kind that is not followed otherwise.
  (coedpilot-mode 1)
  (let ((first (1- (line-number-at-pos (if (use-region-p) (region-beginning) (point)) t))))
    (coedpilot-offer-request (coedpilot-sync-current) first
                             (if (use-region-p) (line-number-at-pos (1- (region-end)) t) first)
                             accepts))
  (setq deactivate-mark t))

(defun coedpilot-preview ()
  "Show the best fix for the region or the current line.
While a fix is shown, show the next one."
  (interactive)
  (if-let* ((offer (coedpilot-offer-shown)))
      (coedpilot-offer-show-next offer)
    (coedpilot--request-fixes nil)))

(defun coedpilot-accept ()
  "Apply the fix that is shown, or else the best one for this place.
If the place is neither flagged nor listed, show the fix first."
  (interactive)
  (if-let* ((offer (coedpilot-offer-shown)))
      (coedpilot-offer-accept offer)
    (coedpilot--request-fixes t)))

(defun coedpilot-dismiss ()
  "Drop the place that is previewed, or the flag on the current line."
  (interactive)
  (let* ((server (coedpilot--server))
         (offer (coedpilot-offer-shown))
         (id (or (and offer (coedpilot-offer-id offer)) (coedpilot-flags-id-at-point))))
    (coedpilot-offer-close)
    (if id
        (coedpilot-sync-request server :coedpilot/dismiss (list :id id) #'ignore)
      (coedpilot-server-say "no flag on this line"))))

(defun coedpilot-next ()
  "Go to the next flag, in this file or another.
\\[xref-go-back] returns."
  (interactive)
  (pcase (coedpilot-flags-after-point (coedpilot--server))
    ('nil (coedpilot-server-say "nothing is flagged; M-x coedpilot-list has less certain places"))
    (`(,file . ,line)
     (xref-push-marker-stack)
     (pop-to-buffer-same-window (or (find-buffer-visiting file) (find-file-noselect file)))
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

(defun coedpilot-list ()
  "List the likely places of the project, flagged or not.
\\[next-error] goes through them."
  (interactive)
  (let ((directory default-directory))
    (coedpilot-sync-request
     (coedpilot--server) :coedpilot/locations nil
     (lambda (answer)
       (if-let* ((xrefs (mapcar #'coedpilot--xref (plist-get answer :locations))))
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
