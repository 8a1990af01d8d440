(body) @indent.begin
"}" @indent.end @indent.branch
(label) @indent.zero
