;;; emacs_test.el --- Uses the `ir-lsp' on PATH from Eglot -*- lexical-binding: t -*-

;; Run as `emacs --batch -l FILE [FILTER]'.

(require 'ert)
;; Eglot is a package before Emacs 29.
(package-initialize)

(defconst fixtures (expand-file-name "fixtures" (file-name-directory load-file-name)))
(add-to-list 'load-path (expand-file-name "../../../editors/emacs" fixtures))
(require 'ir-lsp)

(defun await (condition)
  "Wait until CONDITION holds, and return its value."
  (let ((deadline (+ (float-time) 60)))
    (while (and (not (funcall condition)) (< (float-time) deadline))
      (accept-process-output nil 0.02))
    (should (funcall condition))))

(defun in-file (file body)
  "Visit FILE among the fixtures, wait for Eglot, and call BODY."
  (let ((create-lockfiles nil))
    (find-file (expand-file-name file fixtures))
    ;; Eglot waits for the end of a command, and Flymake for the buffer to be shown.
    (run-hooks 'post-command-hook)
    (await #'eglot-managed-p)
    (flymake-start)
    (unwind-protect (funcall body)
      (set-buffer-modified-p nil)
      (ignore-errors (eglot-shutdown (eglot-current-server)))
      (kill-buffer))))

(defun point-after (line text)
  (goto-char (point-min))
  (forward-line (1- line))
  (search-forward text (line-end-position)))

(defun await-lines (type lines)
  "Send the edits, as an idle Emacs would, and wait for diagnostics of TYPE on just these LINES."
  (dolist (timer (copy-sequence timer-idle-list))
    (timer-event-handler timer))
  (await (lambda ()
           (equal lines
                  (mapcar (lambda (diagnostic) (line-number-at-pos (flymake-diagnostic-beg diagnostic)))
                          (seq-filter (lambda (diagnostic) (eq (flymake-diagnostic-type diagnostic) type))
                                      (flymake-diagnostics)))))))

(defun use-loop (file mode value defined used)
  "In FILE, which gets MODE, VALUE is defined on line DEFINED and used on line USED."
  (in-file file
           (lambda ()
             (should (eq major-mode mode))
             (point-after used value)
             (font-lock-ensure)
             (should (eq (get-text-property (1- (point)) 'face) 'font-lock-variable-name-face))
             (insert "9")
             (await-lines 'eglot-error (list used))
             (delete-char -1)
             (await-lines 'eglot-error nil)
             (backward-char)
             (xref-find-definitions (xref-backend-identifier-at-point (xref-find-backend)))
             (should (= (line-number-at-pos) defined)))))

(ert-deftest mlir () (use-loop "loop.mlir" 'ir-lsp-mlir-mode "%i" 5 12))
(ert-deftest llvm () (use-loop "loop.ll" 'ir-lsp-llvm-mode "%i" 5 12))
(ert-deftest spirv () (use-loop "loop.spvasm" 'ir-lsp-spirv-mode "%i" 14 22))
(ert-deftest hir () (use-loop "loop.hir" 'ir-lsp-hir-mode "v3" 10 21))
(ert-deftest slang () (use-loop "loop.slangir" 'ir-lsp-slang-mode "%i" 9 18))

(define-derived-mode llvm-mode ir-lsp-base-mode "LLVM's own")

(ert-deftest another-mode-stays-and-is-served ()
  (let ((auto-mode-alist (cons '("\\.ll\\'" . llvm-mode) auto-mode-alist)))
    (use-loop "loop.ll" 'llvm-mode "%i" 5 12)))

(ert-deftest errors-of-a-negative-test-are-hints ()
  (in-file "loop.ll"
           (lambda ()
             (point-after 12 "%i")
             (insert "9")
             (await-lines 'eglot-error '(12))
             (goto-char (point-min))
             (insert "; RUN: not opt %s\n")
             (await-lines 'eglot-error nil)
             (await-lines 'eglot-note '(13)))))

(ert-run-tests-batch-and-exit (or (pop command-line-args-left) ""))
