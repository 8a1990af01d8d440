; docs/editors.md explains the captures.

(function) @function.outer
(body "{" . (_) @function.inner . "}")
(body "{" . (_) @function.inner (_) @function.inner . "}")

; A block has no node. It runs from a label, or from the start of the body, to the next label.
((label) @block.outer . [(instruction) (comment)]+ @block.outer @block.inner)
(body "{" . (comment)* . (instruction) @block.outer @block.inner . [(instruction) (comment)]* @block.outer @block.inner)

[(instruction) (definition) (type_definition) (declaration)] @statement.outer
(comment) @comment.outer
