; docs/editors.md explains the captures.

; A function is an operation with a body that is named like one: func.func, gpu.func, tt.func.
((operation name: (_) @_name (region)) @function.outer
  (#match? @_name "func(tion)?\"?$"))
(operation
  name: (_) @_name
  (region "{" . (_) @function.inner . "}")
  (#match? @_name "func(tion)?\"?$"))
(operation
  name: (_) @_name
  (region "{" . (_) @function.inner (_) @function.inner . "}")
  (#match? @_name "func(tion)?\"?$"))

; A block has no node. It runs from a label, or from the start of its region, to the next label.
((label) @block.outer . [(operation) (comment)]+ @block.outer @block.inner)
(region "{" . (comment)* . (operation) @block.outer @block.inner . [(operation) (comment)]* @block.outer @block.inner)

(operation) @statement.outer
(comment) @comment.outer
