//! Functions: calls, clones, and what one may do while others run.

use foldry::prelude::*;
use foldry_patterns::arith::ConstantOp;
use foldry_patterns::func::{CallIndirectOp, CallOp, FuncOp, ReturnOp};

use crate::{body, functions, parse};

const TWO: &str = "
func.func @first(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
func.func @second(%x: i32) -> i32 {
  %r = call @first(%x) : (i32) -> i32
  return %r : i32
}";

/// Enough ops for threads to be used.
fn ring_of_calls(count: usize) -> String {
    let function = |index: usize| {
        let (next, width) = ((index + 1) % count, |index: usize| index % 7 + 1);
        let (own, callee) = (width(index), width(next));
        format!(
            "func.func @f{index}() -> i{own} {{ %0 = call @f{next}() : () -> i{callee}\n %1 = ub.poison : i{own}\n return %1 : i{own} }}\n"
        )
    };
    (0..count).map(function).collect()
}

#[test]
fn a_function_reads_its_callee_and_interns_constants_while_others_change() {
    let mut ir = parse(&ring_of_calls(1500));
    let seen = ir.for_each_body(&functions(&ir), |ir, function| {
        let call = ir.first_op(body(ir, function)).unwrap();
        let ty = ir.cast::<CallOp>(call).unwrap().function(ir).unwrap().signature(ir).1[0];
        let constant = Attribute::integer(ty, 1);
        ConstantOp::create(&mut Rewriter::before(ir, call), constant);
        constant
    });
    let expected: Vec<_> = (1..=1500).map(|next| Attribute::integer(Type::integer(next % 1500 % 7 + 1), 1)).collect();
    assert_eq!(seen, expected);
    foldry::verify::verify(&ir).unwrap();
}

#[test]
fn call_builders_take_result_types_from_the_callee() {
    let mut ir = parse("func.func private @callee(i8) -> (i1, index)");
    let callee = FuncOp::wrap(functions(&ir)[0]);
    let (point, ty) = (ir.after(callee.op()), Type::function([Type::integer(8), callee.function_type(&ir)], []));
    let caller = FuncOp::create(&mut Rewriter::new(&mut ir, point), "caller".into(), ty);
    let entry = caller.add_entry_block(&mut ir);
    let (x, function) = (ir.argument(entry, 0), ir.argument(entry, 1));
    let mut rewriter = Rewriter::new(&mut ir, InsertionPoint::End(entry));
    let direct = CallOp::calling(&mut rewriter, callee, &[x]);
    let indirect = CallIndirectOp::calling(&mut rewriter, function, &[x]);
    ReturnOp::create(&mut rewriter, &[]);
    assert_eq!((direct.callee(&ir).as_str(), indirect.callee(&ir)), ("callee", function));
    assert!(direct.argument_operands(&ir).eq([x]) && indirect.argument_operands(&ir).eq([x]));
    let expected = "module {
  func.func private @callee(i8) -> (i1, index)
  func.func @caller(%arg0: i8, %arg1: (i8) -> (i1, index)) {
    %0:2 = call @callee(%arg0) : (i8) -> (i1, index)
    %1:2 = call_indirect %arg1(%arg0) : (i8) -> (i1, index)
    return
  }
}
";
    assert_eq!(ir.to_string(), expected);
}

#[test]
fn a_cloned_function_is_a_symbol_once_it_is_renamed() {
    let mut ir = parse(TWO);
    let first = functions(&ir)[0];
    let copy = ir.clone_op(first, ir.after(first), &mut Mapping::default());
    assert_eq!(foldry::verify::verify(&ir).unwrap_err().message().text, "redefinition of symbol named 'first'");
    ir.set_attribute(copy, "sym_name", Some(Attribute::string("copy")));
    foldry::verify::verify(&ir).unwrap();
    assert_eq!(["first", "copy"].map(|name| ir.symbol_in(ir.root(), name.into())), [Some(first), Some(copy)]);
}

#[test]
fn of_symbols_with_one_name_the_earliest_that_is_left_is_found() {
    [0, 20].into_iter().for_each(erase_repeated_symbols);
}

/// A long block has an index, and a short one is searched.
fn erase_repeated_symbols(others: usize) {
    let mut ir = parse(&format!("func.func private @first(){}", "\nmodule {}".repeat(others)));
    let first = functions(&ir)[0];
    let [second, third] = [(); 2].map(|()| ir.clone_op(first, ir.after(first), &mut Mapping::default()));
    for (erased, found) in [(second, Some(first)), (first, Some(third)), (third, None)] {
        ir.erase(erased);
        assert_eq!(ir.symbol_in(ir.root(), "first".into()), found);
        assert_eq!(foldry::verify::verify(&ir).is_ok(), erased != second);
    }
}

#[test]
fn nested_modules_give_what_the_whole_program_gives() {
    let module = |index| {
        let ops =
            format!("%0 = arith.constant {index} : i32\n%1 = arith.addi %0, %0 : i32\n%2 = arith.muli %0, %0 : i32");
        format!(
            "module {{\nfunc.func @f() -> i32 {{\n{ops}\nreturn %1 : i32\n}}\n{ops}\n\"x.use\"(%2) : (i32) -> ()\n}}\n"
        )
    };
    let ir = parse(&(0..600).map(module).collect::<String>());
    let [whole, nested] = ["canonicalize,cse", "builtin.module(canonicalize,cse)"].map(|steps| {
        let mut ir = ir.clone();
        Pipeline::parse(ir.context(), &format!("builtin.module({steps})")).unwrap().run(&mut ir).unwrap();
        ir.to_string()
    });
    assert!(whole.contains("arith.constant 1198 : i32") && whole.contains("arith.constant 358801 : i32"));
    assert_eq!(nested, whole);
}
