// passes: canonicalize
func.func @run(%c: i1, %a: i32) -> (i32, i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %first = scf.if %c -> i32 {
    %v = "x.first"() : () -> i32
    scf.yield %v : i32
  } else {
    scf.yield %a : i32
  }
  scf.if %not { "x.second"(%first) : (i32) -> () }
  %third = scf.if %c -> i32 {
    scf.yield %first : i32
  } else {
    %v = "x.third"(%first) : (i32) -> i32
    scf.yield %v : i32
  }
  return %first, %third : i32, i32
}

// -----

func.func @large(%c: i1, %a: i32) -> i32 {
  %v = "x.make"() : () -> i32
  %r:33 = scf.if %c -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
    %w:33 = "x.many"() : () -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)
    scf.yield %w#0, %w#1, %w#2, %w#3, %w#4, %w#5, %w#6, %w#7, %w#8, %w#9, %w#10, %w#11, %w#12, %w#13, %w#14, %w#15, %w#16, %w#17, %w#18, %w#19, %w#20, %w#21, %w#22, %w#23, %w#24, %w#25, %w#26, %w#27, %w#28, %w#29, %w#30, %w#31, %w#32 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
  } else {
    scf.yield %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
  }
  scf.if %c { "x.use"(%r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7, %r#8, %r#9, %r#10, %r#11, %r#12, %r#13, %r#14, %r#15, %r#16, %r#17, %r#18, %r#19, %r#20, %r#21, %r#22, %r#23, %r#24, %r#25, %r#26, %r#27, %r#28, %r#29, %r#30, %r#31, %r#32) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> () }
  return %r#0 : i32
}

// -----

// %d may be poison where %c is false, so the two are joined with a select.
func.func @nested(%c: i1, %d: i1, %a: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %s = scf.if %d -> i32 {
      %v = "x.work"() : () -> i32
      scf.yield %v : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %s : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
