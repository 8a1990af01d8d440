; The layout of CinderX's printer. docs/languages/adding.md explains the captures.

; An instruction lies in its block's braces, which are no region.
((source_file) @_language
  (#set! step "  ")
  (#set! statement_offset "2"))

(function "}" @indent (#set! column "0"))
(block "}" @indent (#set! column "2"))
; A large function is parsed in parts. One may start inside a block, and the last block's brace is
; in the part with the function's own.
(source_file "}" @indent (#set! column "2"))
(source_file (function "}" @indent) "}" (#set! column "2"))
(source_file (function) "}" @indent (#set! column "0"))
