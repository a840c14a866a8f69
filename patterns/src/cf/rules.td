// The rules that move blocks or edges are in `canonicalize`.

include "ops.td"
include "foldry/Rules.td"

def AssertTrue : Pattern<(AssertOp One, $message), []>;
