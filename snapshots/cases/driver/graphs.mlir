// passes: canonicalize
// A cycle that nothing uses is dead.
%a = arith.muli %b, %b : i32
%b = arith.subi %a, %x : i32
%x = "demo.make"() : () -> i32

// -----
// Merging the constants of the second sum would unroll the first forever.
%one = arith.constant 1 : i32
%own = arith.addi %own, %one : i32
%outer = arith.addi %own, %one : i32
"demo.use"(%outer) : (i32) -> ()

// -----
// Rules still apply on a cycle through an op that they cannot see past.
%one = arith.constant 1 : i32
%state = "demo.register"(%twice) : (i32) -> i32
%once = arith.addi %state, %one : i32
%twice = arith.addi %once, %one : i32
