; The layout of spirv-dis, which starts every opcode in one column. docs/languages/adding.md
; explains the captures.

((source_file) @_language
  (#set! longest_gap "1"))

(comment) @comment
(string) @string

((result_id) @indent (#set! end_column "12"))
([(opcode) (function_end)] @indent (#set! column "15"))
