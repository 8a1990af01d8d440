// Four independent mistakes. `ir-lsp check` finds them all at once.
func.func @clamp(%x: i32, %limit: i32) -> i32 {
  %over = arith.cmpi sgt, %x, %limit : i32
  cf.cond_br %over, ^cut, ^done
^cut:
  %excess = arith.subi %x, %limt : i32
  cf.br ^done
^done:
  %wide = arith.addi %x, %x : i64
  return %excess : i32
}

func.func @main(%x: i32) -> i32 {
  %r = func.call @clamp(%x) : (i32) -> i32
  return %r : i32
}
