; The layout of opt. docs/languages/adding.md explains the captures.

((source_file) @_language
  (#set! step "  ")
  (#set! label_column "0")
  (#set! continuation "2")
  (#set! longest_gap "1"))

(comment) @comment
(string) @string

((opcode) @indent (#match? @indent "^#dbg_") (#set! offset "2"))
((word) @indent (#any-of? @indent "to" "cleanup" "catch" "filter") (#set! continued "8"))

(body "{" @space.before)
[(value_definition) (type_name)] @space.after
(opcode) @space.before
"," @tight.before @space.after
"(" @tight.after
")" @tight.before
; As in `allocsize(0,1)`.
(number) @optional.before
