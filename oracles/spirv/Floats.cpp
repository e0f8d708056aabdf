// Instructions on floats, and on vectors and matrices of them.

#include "oracles/spirv/Rows.h"

namespace phifuzz::spirv {
namespace {

using machine::Equal;
using machine::Greater;
using machine::Less;
using machine::Unordered;

/// For the steps of an instruction whose definition gives a formula, but no
/// order of evaluation.
constexpr machine::Flags anyOrder =
    machine::Reassociate | machine::Contract | machine::NoSignedZeros;

Reg holds(const Site &site, unsigned relations, Reg a, Reg b) {
  return site.builder.compareFloats(relations, a, b,
                                    machine::Spirv | site.decorations.flags);
}

template <unsigned relations>
Lanes compare(const Site &site) {
  return site.mapLanes(
      [&](ArrayRef<Reg> x) { return holds(site, relations, x[0], x[1]); });
}

/// Either zero gives either zero, and a NaN one of several numbers.
Reg sign(const Site &site, ArrayRef<Reg> x) {
  Reg zero = site.number(x[0], 0);
  Reg anyZero = site.emit(Op::FAdd, {zero, zero}, machine::NoSignedZeros);
  Reg one = site.emit(Op::CopySign, {site.number(x[0], 1), x[0]});
  Reg result =
      site.emit(Op::Select, {holds(site, Equal, x[0], zero), anyZero, one});
  return site.undecidedUnless(holds(site, Less | Equal | Greater, x[0], zero),
                              result);
}

Reg fraction(const Site &site, ArrayRef<Reg> x) {
  return site.emit(Op::FSub, {x[0], site.emit(Op::Floor, x)},
                   machine::NoSignedZeros);
}

/// Undefined when the bounds are the wrong way round.
Reg clamp(const Site &site, ArrayRef<Reg> x) {
  Reg clamped =
      site.emit(Op::Minimum, {site.emit(Op::Maximum, {x[0], x[1]}), x[2]});
  return site.undefinedUnless(holds(site, Less | Equal | Unordered, x[1], x[2]),
                              clamped);
}

/// Vulkan allows any form of `x * (1 - a) + y * a`, such as `x + (y - x) * a`.
/// This one rounds at the magnitude of every term.
Reg mix(const Site &site, ArrayRef<Reg> x) {
  Reg gained = site.emit(Op::FMul, {x[1], x[2]}, anyOrder);
  Reg lost = site.emit(Op::FMul, {x[0], x[2]}, anyOrder);
  Reg sum = site.emit(Op::FAdd, {x[0], gained}, anyOrder);
  return site.emit(Op::FSub, {sum, lost}, anyOrder);
}

// Exponents.

/// The layout of an IEEE 754 type.
struct Format {
  explicit Format(Type type)
      : bits(Type::integer(type.width)), fractionBits(type.width == 16   ? 10
                                                      : type.width == 32 ? 23
                                                                         : 52),
        bias(type.width == 16   ? 15
             : type.width == 32 ? 127
                                : 1023) {}

  Type bits;
  unsigned fractionBits;
  int64_t bias;
};

/// Exact while the power of two is a normal number and the product is finite.
/// Beyond that the definition allows flushing, or anything.
Reg scaleByExponent(const Site &site, ArrayRef<Reg> x) {
  Format format(x[0].type);
  Reg exponent = site.convert(Op::ResizeS, x[1], Type::integer(64));
  Reg aboveLeast =
      site.emit(Op::Add, {exponent, site.integer(exponent, format.bias - 1)});
  Reg isNormal =
      site.emit(Op::LtU, {aboveLeast, site.integer(exponent, 2 * format.bias)});
  Reg biased =
      site.emit(Op::Add, {exponent, site.integer(exponent, format.bias)});
  Reg bits =
      site.emit(Op::Shl, {biased, site.integer(exponent, format.fractionBits)});
  Reg power = site.convert(Op::ResizeU, bits, format.bits).as(x[0].type);
  Reg product = site.emit(Op::FMul, {x[0], power});
  return site.undecidedUnless(
      site.emit(Op::And, {isNormal, site.emit(Op::IsFinite, product)}),
      product);
}

/// A struct of significands in [0.5, 1) and exponents. A denormal may be
/// flushed, so it is left undecided along with infinities and NaNs.
Lanes splitExponent(const Site &site) {
  if (site.result.members.size() != 2)
    return std::nullopt;
  Regs significands, exponents;
  for (Reg x : site.operands[0].regs) {
    Format format(x.type);
    Reg bits = x.as(format.bits);
    uint64_t field = static_cast<uint64_t>(2 * format.bias + 1)
                     << format.fractionBits;
    Reg half = site.integer(bits, static_cast<uint64_t>(format.bias - 1)
                                      << format.fractionBits);
    Reg significand = site.emit(
        Op::Or, {site.emit(Op::And, {bits, site.integer(bits, ~field)}), half});
    Reg scaled = site.emit(
        Op::Sub, {site.emit(Op::And, {bits, site.integer(bits, field)}), half});
    Reg exponent =
        site.emit(Op::ShrS, {scaled, site.integer(bits, format.fractionBits)});
    exponent = site.convert(Op::ResizeS, exponent,
                            site.result.members[1].shape->scalar);

    Reg isZero = holds(site, Equal, x, site.number(x, 0));
    Reg isNormal = site.emit(Op::IsNormal, x);
    auto choose = [&](Reg ifZero, Reg ifNormal) {
      return site.emit(Op::Select, {isZero, ifZero,
                                    site.undecidedUnless(isNormal, ifNormal)});
    };
    significands.push_back(choose(x, significand.as(x.type)));
    exponents.push_back(choose(site.integer(exponent, 0), exponent));
  }
  significands.append(exponents);
  return significands;
}

// Packing.

constexpr Type f16 = Type::floating(16);
constexpr Type f32 = Type::floating(32);
constexpr Type i8 = Type::integer(8);
constexpr Type i32 = Type::integer(32);

Reg clampToUnit(const Site &site, Reg x) {
  return clamp(site, {x, site.number(x, -1), site.number(x, 1)});
}

Reg toHalf(const Site &site, Reg x) {
  return site.convert(Op::FResize, x, f16);
}

Reg fromHalf(const Site &site, Reg x) {
  return site.convert(Op::FResize, x, f32);
}

Reg toSnorm(const Site &site, Reg x) {
  Reg scaled = site.emit(Op::FMul, {clampToUnit(site, x), site.number(x, 127)});
  return site.convert(Op::FToS, site.emit(Op::Round, scaled), i8);
}

Reg fromSnorm(const Site &site, Reg x) {
  Reg whole = site.convert(Op::SToF, x, f32);
  return clampToUnit(site,
                     site.emit(Op::FDiv, {whole, site.number(whole, 127)}));
}

template <size_t count, Reg (*narrow)(const Site &, Reg)>
Lanes pack(const Site &site) {
  Regs parts;
  for (size_t i = 0; i < count; ++i)
    parts.push_back(narrow(site, site.lane(0, i)));
  return site.builder.bitcast(parts, i32);
}

template <const Type &part, Reg (*widen)(const Site &, Reg)>
Lanes unpack(const Site &site) {
  if (site.lane(0).type != i32)
    return std::nullopt;
  Regs parts = site.builder.bitcast(site.lane(0), part);
  for (Reg &lane : parts)
    lane = widen(site, lane);
  return parts;
}

// Geometry.

Reg dotProduct(const Site &site, ArrayRef<Reg> left, ArrayRef<Reg> right) {
  auto add = [&](Reg a, Reg b) {
    return site.emit(Op::FAdd, {a, b}, anyOrder);
  };
  Reg sum = site.emit(Op::FMul, {left[0], right[0]}, anyOrder);
  Reg magnitude = site.emit(Op::FAbs, sum);
  for (auto [a, b] : llvm::zip(left.drop_front(), right.drop_front())) {
    Reg product = site.emit(Op::FMul, {a, b}, anyOrder);
    sum = add(sum, product);
    magnitude = add(magnitude, site.emit(Op::FAbs, product));
  }
  // Large terms that cancel exactly in this order round the others in another.
  // This zero has the error of a sum of their magnitude.
  return add(sum, site.emit(Op::FSub, {magnitude, magnitude}, anyOrder));
}

Reg lengthOf(const Site &site, ArrayRef<Reg> vector) {
  return site.emit(Op::Sqrt, dotProduct(site, vector, vector));
}

Lanes dot(const Site &site) {
  return Regs{dotProduct(site, site.operands[0].regs, site.operands[1].regs)};
}

Lanes length(const Site &site) {
  return Regs{lengthOf(site, site.operands[0].regs)};
}

Lanes distance(const Site &site) {
  Regs difference;
  for (auto [a, b] : llvm::zip(site.operands[0].regs, site.operands[1].regs))
    difference.push_back(site.emit(Op::FSub, {a, b}));
  return Regs{lengthOf(site, difference)};
}

Lanes normalize(const Site &site) {
  ArrayRef<Reg> vector = site.operands[0].regs;
  Reg scale = site.emit(Op::Rsqrt, dotProduct(site, vector, vector));
  return site.mapLanes([&](ArrayRef<Reg> x) {
    return site.emit(Op::FMul, {x[0], scale}, anyOrder);
  });
}

Lanes reflect(const Site &site) {
  Reg along = dotProduct(site, site.operands[0].regs, site.operands[1].regs);
  Reg twice = site.emit(Op::FAdd, {along, along});
  return site.mapLanes([&](ArrayRef<Reg> x) {
    return site.emit(Op::FSub,
                     {x[0], site.emit(Op::FMul, {twice, x[1]}, anyOrder)},
                     anyOrder);
  });
}

Lanes cross(const Site &site) {
  auto product = [&](size_t i, size_t j) {
    return site.emit(Op::FMul, {site.lane(0, i % 3), site.lane(1, j % 3)},
                     anyOrder);
  };
  Regs lanes;
  for (size_t i = 0; i < 3; ++i)
    lanes.push_back(site.emit(
        Op::FSub, {product(i + 1, i + 2), product(i + 2, i + 1)}, anyOrder));
  return lanes;
}

// Matrices.

/// A vector is one row on the left, and one column on the right.
Lanes matrixProduct(const Site &site) {
  size_t inner = site.operands[0].shape->count;
  ArrayRef<Reg> left = site.operands[0].regs;
  ArrayRef<Reg> right = site.operands[1].regs;
  if (inner == 0 || left.size() % inner || right.size() % inner)
    return std::nullopt;
  size_t height = left.size() / inner;
  if (height * (right.size() / inner) != site.result.lanes)
    return std::nullopt;
  Regs lanes;
  for (; !right.empty(); right = right.drop_front(inner))
    for (size_t row = 0; row < height; ++row) {
      Regs across;
      for (size_t column = 0; column < inner; ++column)
        across.push_back(left[column * height + row]);
      lanes.push_back(dotProduct(site, across, right.take_front(inner)));
    }
  return lanes;
}

Lanes transpose(const Site &site) {
  size_t width = site.operands[0].shape->count;
  if (width * site.result.count != site.result.lanes)
    return std::nullopt;
  Regs lanes;
  for (size_t row = 0; row < site.result.count; ++row)
    for (size_t column = 0; column < width; ++column)
      lanes.push_back(site.lane(0, column * site.result.count + row));
  return lanes;
}

constexpr Semantics rows[] = {
    {CORE(FAdd), lanewise<Op::FAdd>},
    {CORE(FSub), lanewise<Op::FSub>},
    {CORE(FMul), lanewise<Op::FMul>},
    {CORE(FDiv), lanewise<Op::FDiv>},
    {CORE(FRem), lanewise<Op::FRem>},
    {CORE(FMod), lanewise<Op::FMod>},
    {CORE(FNegate), lanewise<Op::FNeg>},
    {GLSL(Fma), lanewise<Op::Fma>},
    {GLSL(FAbs), lanewise<Op::FAbs>},
    {GLSL(FSign), eachLane<sign>},
    {GLSL(FMin), lanewise<Op::Minimum>},
    {GLSL(FMax), lanewise<Op::Maximum>},
    {GLSL(FClamp), eachLane<clamp>},
    {GLSL(NMin), lanewise<Op::MinNum>},
    {GLSL(NMax), lanewise<Op::MaxNum>},
    {GLSL(FMix), eachLane<mix>},
    {GLSL(Floor), lanewise<Op::Floor>},
    {GLSL(Ceil), lanewise<Op::Ceil>},
    {GLSL(Round), lanewise<Op::Round>},
    {GLSL(RoundEven), lanewise<Op::RoundEven>},
    {GLSL(Fract), eachLane<fraction>},
    {GLSL(Ldexp), eachLane<scaleByExponent>},
    {GLSL(FrexpStruct), splitExponent},

    {GLSL(Sqrt), lanewise<Op::Sqrt>},
    {GLSL(InverseSqrt), lanewise<Op::Rsqrt>},
    {GLSL(Exp), lanewise<Op::Exp>},
    {GLSL(Exp2), lanewise<Op::Exp2>},
    {GLSL(Log), lanewise<Op::Log>},
    {GLSL(Log2), lanewise<Op::Log2>},
    {GLSL(Pow), lanewise<Op::Pow>},
    {GLSL(Sin), lanewise<Op::Sin>},
    {GLSL(Cos), lanewise<Op::Cos>},
    {GLSL(Tan), lanewise<Op::Tan>},
    {GLSL(Asin), lanewise<Op::Asin>},
    {GLSL(Acos), lanewise<Op::Acos>},
    {GLSL(Atan), lanewise<Op::Atan>},
    {GLSL(Sinh), lanewise<Op::Sinh>},
    {GLSL(Cosh), lanewise<Op::Cosh>},
    {GLSL(Tanh), lanewise<Op::Tanh>},
    {GLSL(Asinh), lanewise<Op::Asinh>},
    {GLSL(Acosh), lanewise<Op::Acosh>},
    {GLSL(Atanh), lanewise<Op::Atanh>},

    {CORE(IsNan), lanewise<Op::IsNaN>},
    {CORE(IsInf), lanewise<Op::IsInf>},
    {CORE(IsFinite), lanewise<Op::IsFinite>},
    {CORE(Ordered), compare<Less | Equal | Greater>},
    {CORE(Unordered), compare<Unordered>},
    {CORE(FOrdEqual), compare<Equal>},
    {CORE(FOrdNotEqual), compare<Less | Greater>},
    {CORE(FOrdLessThan), compare<Less>},
    {CORE(FOrdLessThanEqual), compare<Less | Equal>},
    {CORE(FOrdGreaterThan), compare<Greater>},
    {CORE(FOrdGreaterThanEqual), compare<Greater | Equal>},
    {CORE(FUnordEqual), compare<Unordered | Equal>},
    {CORE(FUnordNotEqual), compare<Unordered | Less | Greater>},
    {CORE(FUnordLessThan), compare<Unordered | Less>},
    {CORE(FUnordLessThanEqual), compare<Unordered | Less | Equal>},
    {CORE(FUnordGreaterThan), compare<Unordered | Greater>},
    {CORE(FUnordGreaterThanEqual), compare<Unordered | Greater | Equal>},

    {CORE(FConvert), conversion<Op::FResize>},
    {CORE(ConvertFToS), conversion<Op::FToS>},
    {CORE(ConvertFToU), conversion<Op::FToU>},
    {CORE(ConvertSToF), conversion<Op::SToF>},
    {CORE(ConvertUToF), conversion<Op::UToF>},
    {GLSL(PackHalf2x16), pack<2, toHalf>},
    {GLSL(PackSnorm4x8), pack<4, toSnorm>},
    {GLSL(UnpackHalf2x16), unpack<f16, fromHalf>},
    {GLSL(UnpackSnorm4x8), unpack<i8, fromSnorm>},

    {CORE(Dot), dot},
    {GLSL(Length), length},
    {GLSL(Distance), distance},
    {GLSL(Normalize), normalize},
    {GLSL(Reflect), reflect},
    {GLSL(Cross), cross},
    {CORE(VectorTimesScalar), lanewise<Op::FMul>},
    {CORE(MatrixTimesScalar), lanewise<Op::FMul>},
    {CORE(VectorTimesMatrix), matrixProduct},
    {CORE(MatrixTimesVector), matrixProduct},
    {CORE(MatrixTimesMatrix), matrixProduct},
    {CORE(Transpose), transpose},
};

} // namespace

ArrayRef<Semantics> floatRows() { return rows; }

} // namespace phifuzz::spirv
