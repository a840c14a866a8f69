def General : Pat<(X_SubOp $x, $_), (X_AbsOp $x), [], [], (addBenefit 3)>;
def Special : Pat<(X_SubOp (X_NegOp I8:$x), $x), (X_ByteOp $x)>;
def First : Pat<(X_NegOp $x), (X_AbsOp $x), [(HasOneUse $x)]>;
def Copy : Pat<(X_NegOp $y), (X_ByteOp $y), [(I8 $y), (HasOneUse $y)]>;
def Left : Pat<(X_AddOp (X_AbsOp $x), $_), (X_AbsOp $x)>;
def Right : Pat<(X_AddOp $_, (X_AbsOp $x)), (X_AbsOp $x)>;
let commute = 1 in def Both : Pat<(X_AddOp (X_AbsOp $x), $y), (X_AbsOp $y)>;
def MayBeAbsent : Pat<(X_TagOp $_, $_, $level), (X_ConstOp $level)>;
