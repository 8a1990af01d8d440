; docs/editors.md explains the captures.

((definition (keyword) @_keyword) @function.outer
  (#eq? @_keyword "func"))
(definition
  (keyword) @_keyword
  (body "{" . (_) @function.inner (_) @function.inner . "}")
  (#eq? @_keyword "func"))

; A block has no node. It runs from a label to the next one.
((label) @block.outer
  .
  [(parameter) (instruction) (decoration) (definition) (location) (debug_id)]+ @block.outer @block.inner)

(instruction) @statement.outer
