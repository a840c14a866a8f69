// Markers and helpers that the other files share.

#ifndef FOLDRY_MLIR_IR_UTILS_TD
#define FOLDRY_MLIR_IR_UTILS_TD

def ins;
def outs;

class Deprecated<string reason> {
  string odsDeprecated = reason;
}
class CppDeprecated<string reason>;

class StrFunc<string r> {
  string result = r;
}

// A parameter of a builder. Rust has no default values, so the caller always gives it.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

#endif
