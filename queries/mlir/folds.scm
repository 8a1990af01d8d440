[(region) (dictionary)] @fold
