// passes: canonicalize
func.func @constant(%a: i32) -> i32 {
  %false = arith.constant false
  %two = arith.constant 2 : index
  scf.if %false { "x.lost"() : () -> () }
  %r = scf.index_switch %two -> i32
  case 1 { scf.yield %a : i32 }
  case 2 {
    %v = "x.kept"() : () -> i32
    scf.yield %v : i32
  }
  default { scf.yield %a : i32 }
  return %r : i32
}

// -----

func.func @negation(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "x.no"(%c) : (i1) -> ()
  } else {
    "x.yes"(%c) : (i1) -> ()
  }
  return
}

// -----

// The results are a select, a value from outside, one value twice, and unused.
func.func @results(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %r:5 = scf.if %c -> (i32, i32, i32, i32, i32) {
    %v:2 = "x.work"() : () -> (i32, i32)
    scf.yield %a, %a, %v#0, %v#0, %v#1 : i32, i32, i32, i32, i32
  } else {
    scf.yield %b, %a, %b, %b, %b : i32, i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3 : i32, i32, i32, i32
}

// -----

func.func @empty_else(%c: i1, %n: index, %a: i32) -> (i32, i32) {
  scf.if %c { "x.work"() : () -> () } else {}
  %s = scf.index_switch %n -> i32
  case 0 {
    "x.work"() : () -> ()
    scf.yield %a : i32
  }
  default { scf.yield %a : i32 }
  %e = scf.execute_region -> i32 no_inline {
    "x.work"() : () -> ()
    scf.yield %a : i32
  }
  return %s, %e : i32, i32
}

// -----

func.func @inline(%c: i1, %a: i32) -> i32 {
  %one = scf.execute_region -> i32 {
    %v = "x.one"() : () -> i32
    scf.yield %v : i32
  }
  %two = scf.execute_region -> i32 {
    cf.cond_br %c, ^work, ^idle
  ^work:
    %v = "x.two"(%one) : (i32) -> i32
    scf.yield %v : i32
  ^idle:
    scf.yield %a : i32
  }
  return %two : i32
}
