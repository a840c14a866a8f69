// passes: control-flow-sink
func.func @regions(%a: i32) -> i32 {
  %square = arith.muli %a, %a : i32
  %twice = arith.addi %a, %a : i32
  %r = test.region_if %a: i32 -> i32 then {
  ^start(%x: i32):
    test.region_if_yield %square : i32
  } else {
  ^start(%x: i32):
    %s = "test.any_cond"() ({
      "test.yield"(%twice) : (i32) -> ()
    }) : () -> i32
    test.region_if_yield %s : i32
  } join {
  ^start(%x: i32):
    test.region_if_yield %x : i32
  }
  return %r : i32
}
