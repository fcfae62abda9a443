;;; coedpilot-moves-test.el --- Files that are moved or deleted in Emacs  -*- lexical-binding: t; -*-

;;; Commentary:

;; They break their imports as an edit does.

;;; Code:

(require 'coedpilot-fixture)
(require 'dired-aux)

(defun coedpilot-moves-test--wait-for (&rest paths)
  "Wait until PATHS are the closed files that have flags."
  (coedpilot-harness-wait-for (equal (coedpilot-harness-listed-files) paths)))

(coedpilot-fixture-case flags-the-imports-of-a-renamed-file
  (coedpilot-fixture-add-file "stock.py" "def count(items):\n    return len(items)\n")
  (coedpilot-fixture-add-file "shop.py" "from stock import count\n\ncount([])\n")
  (push (coedpilot-harness-file "store.py") coedpilot-fixture-added-files)
  (coedpilot-harness-open "stock.py")

  (coedpilot-harness-press "M-x rename-visited-file RET store.py RET")

  (coedpilot-moves-test--wait-for "shop.py")
  (coedpilot-harness-open "shop.py")
  (coedpilot-fixture-accept)
  (should (string-prefix-p "from store import count\n" (buffer-string))))

(coedpilot-fixture-case flags-the-imports-of-what-dired-moves-or-deletes
  (coedpilot-fixture-add-file "lib/price.ts" "export const price = 1;\n")
  (coedpilot-fixture-add-file "till.ts" "import { price } from './lib/price';\n\nconsole.log(price);\n")
  (coedpilot-fixture-add-file "tally.py" "def count(items):\n    return len(items)\n")
  (coedpilot-fixture-add-file "shop.py" "from tally import count\n")
  (push (coedpilot-harness-file "money/price.ts") coedpilot-fixture-added-files)
  (dired coedpilot-harness-root)

  (dired-goto-file (coedpilot-harness-file "lib"))
  (coedpilot-harness-press "R money RET")
  (coedpilot-moves-test--wait-for "till.ts")
  (dired-goto-file (coedpilot-harness-file "tally.py"))
  (let ((dired-deletion-confirmer #'always))
    (coedpilot-harness-press "D"))
  (coedpilot-moves-test--wait-for "shop.py" "till.ts")

  (kill-buffer))

(provide 'coedpilot-moves-test)
;;; coedpilot-moves-test.el ends here
