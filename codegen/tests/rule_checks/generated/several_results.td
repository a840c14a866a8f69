def Auxiliary : Pattern<(X_SplitOp I8:$input), [(X_LogOp (X_NegOp:$interm $input)), (X_AbsOp $interm), (replaceWithValue $interm)]>;
def BothAtOnce : Pat<(X_SplitOp (X_SumOp $terms)), (X_SplitOp (X_NegOp (X_SumOp $terms)))>;
