// Markers and helpers that the other files share.

#ifndef FOLDRY_MLIR_IR_UTILS_TD
#define FOLDRY_MLIR_IR_UTILS_TD

def ins;
def outs;

class Deprecated<string reason> {
  string odsDeprecated = reason;
}
class CppDeprecated<string reason> {
  string odsCppDeprecated = reason;
}

class StrFunc<string r> {
  string result = r;
}

// The Rust literal of a string.
class FoldryQuoted<string text> : StrFunc<"\"" # !subst("\"", "\\\"", !subst("\\", "\\\\", text)) # "\"">;

// A parameter of a builder. Rust has no default values, so the caller always gives it.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

// Each letter is a capital if it is the first, or follows an underscore. The underscores are dropped.
class snakeCaseToCamelCase<string str> {
  string ret = !subst("_", "", !interleave(
      !foreach(index, !range(!size(str)),
               !if(!eq(!substr("_" # str, index, 1), "_"), !toupper(!substr(str, index, 1)), !substr(str, index, 1))), ""));
}

#endif
