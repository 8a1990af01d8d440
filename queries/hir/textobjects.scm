; docs/editors.md explains the captures.

(function) @function.outer
(function "{" . (_) @function.inner . "}")
(function "{" . (_) @function.inner (_) @function.inner . "}")

(block) @block.outer
(block "{" . (_) @block.inner . "}")
(block "{" . (_) @block.inner (_) @block.inner . "}")

(instruction) @statement.outer
