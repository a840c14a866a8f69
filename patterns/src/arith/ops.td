#ifndef FOLDRY_ARITH_OPS
#define FOLDRY_ARITH_OPS

include "ops/base.td"
include "ops/casts.td"
include "ops/choice.td"
include "ops/constant.td"
include "ops/floats.td"
include "ops/integers.td"

#endif
