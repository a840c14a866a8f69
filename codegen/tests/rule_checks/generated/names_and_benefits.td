def IfEqual : Constraint<CPred<"$0 == $1">, "equal">;

def : Pat<(X_AddOp (X_AddOp $lhs, $rhs), $rhs), (X_SubOp $lhs, $rhs)>;
def bena : Pat<(X_AddOp $lhs, $rhs), (X_NegOp $lhs), [(IfEqual $lhs, $rhs)], [], (addBenefit 100)>;
def : Pat<(X_SubOp (either (X_NegOp $x), Zero)), (replaceWithValue $x), [], [], (addBenefit -5)>;
