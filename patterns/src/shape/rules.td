include "ops.td"
include "foldry/Numbers.td"

// A size and an index can be mixed, so a value replaces the root only if it has its type.
class KeepsOperand<dag source> : Identity<source, (replaceWithValue $x), [(HaveSameType $root, $x)]>;

def AddZeroSize : KeepsOperand<(Shape_AddOp:$root $x, Zero)>;
def IndexToIndex : KeepsOperand<(Shape_SizeToIndexOp:$root $x)>;
def IndexToSizeAndBack : KeepsOperand<(Shape_SizeToIndexOp:$root (Shape_IndexToSizeOp $x))>;
def SizeToIndexAndBack : KeepsOperand<(Shape_IndexToSizeOp:$root (Shape_SizeToIndexOp $x))>;
