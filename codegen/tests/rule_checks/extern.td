include "middle.td"

def NoSide : Pat<(Middle_LeftOp $x), (Base_TurnOp $x)>;
