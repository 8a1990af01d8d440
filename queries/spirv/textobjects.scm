; docs/editors.md explains the captures.

(function) @function.outer
(function (function_header) . (_) @function.inner . (function_end))
(function (function_header) . (_) @function.inner (_) @function.inner . (function_end))

(block) @block.outer
(block (label) . (_) @block.inner .)
(block (label) . (_) @block.inner (_) @block.inner .)

(instruction) @statement.outer
(comment) @comment.outer
