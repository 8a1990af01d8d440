[(function) (braces)] @fold
