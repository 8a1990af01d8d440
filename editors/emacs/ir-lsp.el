;;; ir-lsp.el --- Eglot and ir-lsp for compiler IR -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "28.1") (eglot "1.9"))
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Starts the `ir-lsp' on your PATH for MLIR, LLVM IR, SPIR-V assembly, CinderX HIR and Slang IR.
;; Each language gets a small major mode.  LLVM's own `mlir-mode' and `llvm-mode' stay in use if
;; you have them.

;;; Code:

(defvar eglot-server-programs)

(defgroup ir-lsp nil
  "A language server for compiler IR."
  :group 'languages)

(defcustom ir-lsp-program "ir-lsp"
  "The server, as a path or as a name on variable `exec-path'."
  :type 'string)

(defcustom ir-lsp-settings '(:lit (:negativeTests "hint") :hover (:lineLinks :json-false))
  "The settings with which the server starts."
  :type 'plist)

(defcustom ir-lsp-start-automatically t
  "Whether opening a file of IR starts Eglot."
  :type 'boolean)

(defconst ir-lsp--keywords
  '(("%[[:alnum:]_$.-]+\\|\\_<v[0-9]+\\_>" . font-lock-variable-name-face)
    ("@[[:alnum:]_$.-]+" . font-lock-function-name-face)
    ("\\^[[:alnum:]_$.-]+\\|^[[:alnum:]_$.-]+:" . font-lock-constant-face)
    ("[!#][[:alnum:]_$.]+\\|\\_<\\(?:[su]?i\\|b?f\\)[0-9]+\\_>" . font-lock-type-face)
    ("^[ \t]*\\(?:[%v][^=\n]*= *\\|let [^=\n]*= *\\)?\\([[:alpha:]_][[:alnum:]_.]*\\)" 1 font-lock-keyword-face))
  "Names, types and operations, which look much alike in all five languages.")

(define-derived-mode ir-lsp-base-mode prog-mode "IR"
  "What the modes for compiler IR share."
  (dolist (character (string-to-list "%@^!#$._"))
    (modify-syntax-entry character "_"))
  (setq-local font-lock-defaults '(ir-lsp--keywords))
  (setq-local indent-tabs-mode nil))

(defun ir-lsp--use-semicolon-comments ()
  "Let a semicolon start a comment in this mode."
  (modify-syntax-entry ?\; "<")
  (modify-syntax-entry ?\n ">")
  (setq-local comment-start "; "))

(define-derived-mode ir-lsp-mlir-mode ir-lsp-base-mode "MLIR"
  "Major mode for MLIR."
  (modify-syntax-entry ?/ ". 12")
  (modify-syntax-entry ?\n ">")
  (setq-local comment-start "// "))

(define-derived-mode ir-lsp-llvm-mode ir-lsp-base-mode "LLVM"
  "Major mode for LLVM IR."
  (ir-lsp--use-semicolon-comments))

(define-derived-mode ir-lsp-spirv-mode ir-lsp-base-mode "SPIR-V"
  "Major mode for SPIR-V assembly."
  (ir-lsp--use-semicolon-comments))

(define-derived-mode ir-lsp-hir-mode ir-lsp-base-mode "HIR"
  "Major mode for CinderX HIR.")

(define-derived-mode ir-lsp-slang-mode ir-lsp-base-mode "Slang IR"
  "Major mode for Slang IR."
  (setq-local indent-tabs-mode t))

(defconst ir-lsp--languages
  '(("mlir" ("mlir" "ttir" "ttgir") ir-lsp-mlir-mode mlir-mode)
    ("llvm" ("ll" "llir") ir-lsp-llvm-mode llvm-mode)
    ("spirv" ("spvasm") ir-lsp-spirv-mode)
    ("cinderx-hir" ("hir") ir-lsp-hir-mode)
    ("slang-ir" ("slangir") ir-lsp-slang-mode))
  "For each language its id, its extensions, our mode, and other modes for it.")

(defun ir-lsp--contact (&rest _)
  "Tell Eglot how to start the server."
  (list ir-lsp-program :initializationOptions ir-lsp-settings))

(defun ir-lsp--start ()
  "Start Eglot in this buffer, unless the user would rather do that."
  (when ir-lsp-start-automatically
    (eglot-ensure)))

(pcase-dolist (`(,id ,extensions . ,modes) ir-lsp--languages)
  (let ((pattern (concat "\\." (regexp-opt extensions) "\\'")))
    ;; At the end of the list, so that another mode for these files wins.
    (add-to-list 'auto-mode-alist (cons pattern (car modes)) t))
  (dolist (mode modes)
    (add-hook (intern (format "%s-hook" mode)) #'ir-lsp--start)
    (with-eval-after-load 'eglot
      (add-to-list 'eglot-server-programs `(((,mode :language-id ,id)) . ir-lsp--contact)))))

(provide 'ir-lsp)

;;; ir-lsp.el ends here
