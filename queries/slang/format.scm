; The layout of slangc -dump-ir. docs/languages/adding.md explains the captures.

((source_file) @_language
  (#set! step "\t")
  (#set! label_column "0"))

(string) @string
(debug_id) @keep.line
((opcode) @keep.rest (#eq? @keep.rest "EmbeddedDownstreamIR"))

([(parameter) (decoration)] @indent (#set! continued "1"))

; The printer indents the header of code twice, and its closing brace not at all.
((keyword) @indent.doubled (#any-of? @indent.doubled "func" "generic" "global_var" "Expand"))
(definition
  (keyword) @_keyword
  (body "}" @indent)
  (#any-of? @_keyword "func" "generic" "global_var" "Expand")
  (#set! column "0"))
