;;; zrule-mode.el --- Z in zrule's text notation  -*- lexical-binding: t -*-

;;; Commentary:
;; A major mode for .zr files.  `M-x eglot' then starts `zrule lsp'.

;;; Code:

(defvar eglot-server-programs)

(defconst zrule-mode-keywords
  `((,(concat "^\\s-*" (regexp-opt '("section" "schema" "axdef" "gendef" "where" "end" "theorem" "operator" "require"
                                     "allow" "pragma")
                                   'symbols))
     1 font-lock-builtin-face)
    (,(regexp-opt '("forall" "exists" "exists1" "lambda" "mu" "let" "if" "then" "else" "not" "and" "or" "in" "notin"
                    "true" "false" "theta" "Delta" "Xi" "hide" "project" "semi" "pipe" "pre" "unchanged")
                  'symbols)
     . font-lock-keyword-face)))

;;;###autoload
(define-derived-mode zrule-mode prog-mode "Z"
  "Major mode for Z in zrule's text notation."
  (modify-syntax-entry ?- ". 12")
  (modify-syntax-entry ?\n ">")
  (modify-syntax-entry ?` "\"")
  (setq-local comment-start "-- ")
  (setq-local font-lock-defaults '(zrule-mode-keywords)))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.zr\\'" . zrule-mode))

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(zrule-mode "zrule" "lsp")))

(provide 'zrule-mode)
;;; zrule-mode.el ends here
