; The layout of mlir-opt. docs/languages/adding.md explains the captures.

; Some operations are printed with two blanks in a row, or one at the end of the line.
((source_file) @_language
  (#set! step "  ")
  (#set! label_offset "-2")
  (#set! continuation "2")
  (#set! longest_gap "2"))

(comment) @comment
(string) @string

; An unregistered dialect keeps the text of its types and attributes as it is written.
[(attribute) (type)] @keep.brackets
"<" @keep.spacing
; Resources.
(fragment) @keep.layout
(fragment (dictionary) @statement)
((attribute) @indent (#eq? @indent "#-") (#set! column "0"))

((word) @indent (#any-of? @indent "case" "default" "else" "do") (#set! continued "0"))
(operation
  (operation_name) @_name
  (block) @indent
  (#eq? @_name "llvm.indirectbr")
  (#set! offset "-2"))
; As in linalg.reduce, whose region follows its arguments on the next line.
"(" @indent.hanging

(results "=" @space.before @space.after)
"," @tight.before @space.after
"(" @tight.after
")" @tight.before
[":" "->"] @space.outermost
; As in `offset: [0]` and `@a::@b`.
(word) @key
[(number) (symbol)] @optional.before
[(string) (symbol)] @optional.after
(results ":" @tight.before @tight.after)
(label ":" @tight.before)
(region "{" @space.before)
