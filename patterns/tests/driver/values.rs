//! The passes keep random programs valid, and keep what they compute.

use foldry::prelude::*;
use foldry::text::parse_type;

use crate::machine::{Datum, rounded, run, wrapped};
use crate::programs::{TYPES, program};
use crate::random::{Random, seeds};
use crate::{context, parse, run_passes};

fn arguments(context: &Context, random: &mut Random) -> [Datum; TYPES.len()] {
    TYPES.map(|ty| match parse_type(context, ty).unwrap() {
        ty if ty.is_float() => rounded(random.pick(&[0.0, -0.0, 1.0, -2.7, 1e30, f64::INFINITY, f64::NAN]), ty),
        ty => wrapped(random.pick(&[0, 1, -1, 2, 127, 128, 1 << 31, 1 << 63, 0x1234_5678_9ABC_DEF1]), ty),
    })
}

fn keeps_values(first_seed: u64, passes: &str) {
    let context = context();
    for seed in seeds(first_seed, 40) {
        let (text, mut random) = (program(seed), Random(seed));
        let before = parse(&context, &text);
        let mut after = before.clone();
        run_passes(&mut after, passes).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        foldry::verify::verify(&after).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        // Going through text also holds the reader and the printer to the values.
        let after = parse(&context, &after.to_string());
        for arguments in [(); 4].map(|()| arguments(&context, &mut random)) {
            assert_eq!(
                run(&after, &arguments),
                run(&before, &arguments),
                "seed {seed}, {arguments:?}:\n{before}{after}"
            );
        }
    }
}

#[test]
fn canonicalize_keeps_values() {
    keeps_values(0, "canonicalize");
}

#[test]
fn canonicalize_keeps_values_with_other_options() {
    keeps_values(100_000, "canonicalize{top-down=false region-simplify=aggressive sink=true}");
}

#[test]
fn moving_and_merging_ops_keeps_values() {
    keeps_values(200_000, "func.func(loop-invariant-code-motion, cse, control-flow-sink)");
}

#[test]
fn one_pass_after_another_keeps_values() {
    keeps_values(300_000, "cse, canonicalize, loop-invariant-code-motion, control-flow-sink, cse, canonicalize");
}
