// Every rule refines its source: the result is the same, unless the source was poison or undefined.
// A new op gets no overflow flag, since the wrapped result of one step may overflow where the old steps did not.

include "ops.td"
include "foldry/Numbers.td"

class Comparing<string name> : ConstantAttr<Arith_CmpIPredicateAttr, "CmpIPredicate::" # name>;

include "rules/bits.td"
include "rules/casts.td"
include "rules/comparisons.td"
include "rules/floats.td"
include "rules/products.td"
include "rules/select.td"
include "rules/sums.td"
