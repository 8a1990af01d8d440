[(body) (braces)] @indent.begin
"}" @indent.end @indent.branch
(label) @indent.branch
(comment) @indent.auto
