//! `i`: op interfaces that are declared in TableGen.

use foldry::prelude::*;

foldry::include_generated!("interfaces");

impl Cost for SlowOp {
    fn get_latency(self, ir: &Ir) -> u32 {
        self.delay(ir) as u32
    }

    fn unit(self) -> &'static str {
        "divider"
    }
}

impl Cost for ModuleOp {
    fn get_latency(self, _: &Ir) -> u32 {
        0
    }
}
