//! `i`: interfaces that are declared in TableGen.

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

impl Storage for TileType {
    fn get_width(self) -> u32 {
        self.cell().width().unwrap_or(0) * self.side().pow(2) as u32
    }
}

impl ShapedType for TileType {
    fn dimensions(self) -> Option<Vec<i64>> {
        Some(vec![self.side(); 2])
    }

    fn element(self) -> Type {
        self.cell()
    }

    fn with_element(self, element: Type) -> Type {
        Self::new(self.side(), element).ty()
    }
}
