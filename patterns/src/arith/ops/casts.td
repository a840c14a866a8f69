// Conversions.

#ifndef FOLDRY_ARITH_OPS_CASTS
#define FOLDRY_ARITH_OPS_CASTS

include "base.td"

// `compatible` is about the element types `from` and `to`.
class Arith_CastCheck<code compatible> : Trait {
  let rustCheck = "verify_cast($_ir, $_op, |from, to| " # compatible # ")";
}
def Arith_Widens : Arith_CastCheck<"from.width() < to.width()">;
def Arith_Narrows : Arith_CastCheck<"from.width() > to.width()">;
def Arith_KeepsShape : Arith_CastCheck<"from != to">;

class Arith_CastOp<string mnemonic, string text, TypeConstraint From, TypeConstraint To, Arith_CastCheck check>
    : Arith_Op<mnemonic, text, [SameOperandsAndResultShape, check]> {
  let arguments = (ins From:$in);
  let results = (outs To:$out);
  let assemblyFormat = "$in attr-dict `:` type($in) `to` type($out)";
}

// Among integers.

class Arith_ResizeOp<string mnemonic, string text, Arith_CastCheck check, string method,
                     TypeConstraint type = SignlessIntegerLike>
    : Arith_CastOp<mnemonic, text, type, type, check>, IntMeaning<"$in." # method # "($_width)">;

def Arith_ExtUIOp : Arith_ResizeOp<"extui", "widens with zeros", Arith_Widens, "resize_unsigned">;
def Arith_ExtSIOp : Arith_ResizeOp<"extsi", "widens with the sign", Arith_Widens, "resize_signed">;
def Arith_TruncIOp : Arith_ResizeOp<"trunci", "drops high bits", Arith_Narrows, "resize_unsigned"> {
  let arguments = (ins SignlessIntegerLike:$in, Arith_OverflowFlags:$overflowFlags);
  let assemblyFormat = "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)";
  let violatesFlagsWhen = "$overflowFlags.are_broken(!$in.fits_signed($_width), !$in.fits_unsigned($_width))";
}

def Arith_IndexCastType : AnyTypeOf<[SignlessIntegerOrIndexLike, MemRefOf<[AnySignlessIntegerOrIndex]>],
                                    "signless-integer-like or memref of signless-integer">;
class Arith_IndexCastLikeOp<string mnemonic, string sign>
    : Arith_ResizeOp<mnemonic, "converts to or from index, as " # sign,
                     Arith_CastCheck<"from.is_index() != to.is_index()">, "resize_" # sign, Arith_IndexCastType>;
def Arith_IndexCastOp : Arith_IndexCastLikeOp<"index_cast", "signed">;
def Arith_IndexCastUIOp : Arith_IndexCastLikeOp<"index_castui", "unsigned">;

// Between integers and floats.

class Arith_ToFloatOp<string mnemonic, string sign>
    : Arith_CastOp<mnemonic, "the float nearest to an integer, read as " # sign, SignlessIntegerLike, FloatLike,
                   Arith_KeepsShape>,
      IntMeaning<"Float::from_" # sign # "($_format, $in)">;
def Arith_SIToFPOp : Arith_ToFloatOp<"sitofp", "signed">;
def Arith_UIToFPOp : Arith_ToFloatOp<"uitofp", "unsigned">;

class Arith_FromFloatOp<string mnemonic, string sign>
    : Arith_CastOp<mnemonic, "a float without its fraction, as " # sign, FloatLike, SignlessIntegerLike,
                   Arith_KeepsShape>,
      FloatMeaning<"$in.to_" # sign # "($_width)"> {
  let poisonWhen = meaning # ".is_none()";
}
def Arith_FPToSIOp : Arith_FromFloatOp<"fptosi", "signed">;
def Arith_FPToUIOp : Arith_FromFloatOp<"fptoui", "unsigned">;

def Arith_Bits : AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
def Arith_BitcastType : AnyTypeOf<[TypeOrValueSemanticsContainer<Arith_Bits, "">, MemRefOf<[Arith_Bits]>],
                                  "signless-integer-or-float-like or memref of signless-integer or float">;
def Arith_BitcastOp : Arith_CastOp<"bitcast", "the same bits as another type", Arith_BitcastType, Arith_BitcastType,
                                   Arith_CastCheck<"from.width() == to.width()">>,
                      Meaning<"Scalar::from_bits($_type, $in.to_bits())">;

// Among floats. Without a mode, the rounding is that of the target, so only what converts exactly is folded.

def Arith_OptionalFastMath : OptionalAttr<Arith_FastMathAttr>;
def Arith_OptionalRounding : OptionalAttr<Arith_RoundingModeAttr>;

class Arith_ConversionMeaning<code value> : Arith_FastMathMeaning<value, "$fastmath.unwrap_or(FastMathFlags::none)"> {
  let foldsWhen = "$in.convert_exactly($_format).is_some()";
}

def Arith_ExtFOp : Arith_CastOp<"extf", "converts to a wider format", FloatLike, FloatLike, Arith_Widens>,
                   Arith_ConversionMeaning<"$in.convert($_format, Rounding::NearestEven)"> {
  let arguments = (ins FloatLike:$in, Arith_OptionalFastMath:$fastmath);
  let assemblyFormat = Arith_FastMathFormat<"$in", "type($in) `to` type($out)">.text;
}

def Arith_TruncFOp : Arith_CastOp<"truncf", "rounds to a narrower format", FloatLike, FloatLike, Arith_Narrows>,
                     Arith_ConversionMeaning<"$in.convert($_format, rounding($roundingmode))"> {
  let arguments = (ins FloatLike:$in, Arith_OptionalRounding:$roundingmode, Arith_OptionalFastMath:$fastmath);
  let assemblyFormat = Arith_FastMathFormat<"$in ($roundingmode^)?", "type($in) `to` type($out)">.text;
}

// These only carry a block's scale until they are lowered, so their constants are not folded.
class Arith_ScalingOp<string mnemonic, string text, Arith_CastCheck check, code value>
    : Arith_Op<mnemonic, text, [check]>, Arith_ConversionMeaning<value> {
  let results = (outs FloatLike:$out);
}

let foldsWhen = "false" in {
  def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf", "widens, and multiplies by a power of two", Arith_Widens,
                                            "scale_up($in, $scale, $_format)"> {
    let arguments = (ins FloatLike:$in, FloatLike:$scale, Arith_OptionalFastMath:$fastmath);
    let assemblyFormat = Arith_FastMathFormat<"$in `,` $scale", "type($in) `,` type($scale) `to` type($out)">.text;
  }

  def Arith_ScalingTruncFOp : Arith_ScalingOp<"scaling_truncf", "divides by a power of two, and narrows", Arith_Narrows,
                                              "scale_down($in, $scale)?.convert($_format, rounding($roundingmode))"> {
    let arguments = (ins FloatLike:$in, FloatLike:$scale,
                         Arith_OptionalRounding:$roundingmode, Arith_OptionalFastMath:$fastmath);
    let assemblyFormat = Arith_FastMathFormat<"$in `,` $scale ($roundingmode^)?",
                                              "type($in) `,` type($scale) `to` type($out)">.text;
  }
}

#endif
