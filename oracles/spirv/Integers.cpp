// Instructions on integers and booleans.

#include "oracles/spirv/Rows.h"

namespace phifuzz::spirv {
namespace {

constexpr uint64_t allOnes = ~uint64_t{0};

Reg negate(const Site &site, ArrayRef<Reg> x) {
  return site.emit(Op::Sub, {site.integer(x[0], 0), x[0]},
                   site.decorations.flags);
}

Reg invert(const Site &site, ArrayRef<Reg> x) {
  return site.emit(Op::Xor, {x[0], site.integer(x[0], allOnes)});
}

Reg sign(const Site &site, ArrayRef<Reg> x) {
  Reg atMostOne = site.emit(Op::MinS, {x[0], site.integer(x[0], 1)});
  return site.emit(Op::MaxS, {atMostOne, site.integer(x[0], allOnes)});
}

/// Undefined when the bounds are the wrong way round.
template <Op min, Op max, Op lessOrEqual>
Reg clamp(const Site &site, ArrayRef<Reg> x) {
  Reg clamped = site.emit(min, {site.emit(max, {x[0], x[1]}), x[2]});
  return site.undefinedUnless(site.emit(lessOrEqual, {x[1], x[2]}), clamped);
}

template <Op op>
Lanes combineLanes(const Site &site) {
  Reg combined = site.lane(0);
  for (Reg lane : llvm::drop_begin(site.operands[0].regs))
    combined = site.emit(op, {combined, lane});
  return Regs{combined};
}

// Bits.

Reg countBits(const Site &site, ArrayRef<Reg> x) {
  return site.convert(Op::ResizeU, site.emit(Op::PopCount, x),
                      site.result.scalar);
}

/// These three give -1 where there is no such bit.
Reg lowestBit(const Site &site, ArrayRef<Reg> x) {
  Reg isZero = site.emit(Op::Eq, {x[0], site.integer(x[0], 0)});
  Reg position = site.emit(Op::TrailingZeros, x);
  return site.emit(Op::Select, {isZero, site.integer(x[0], allOnes), position});
}

Reg highestBit(const Site &site, ArrayRef<Reg> x) {
  Reg top = site.integer(x[0], x[0].type.width - 1);
  return site.emit(Op::Sub, {top, site.emit(Op::LeadingZeros, x)});
}

Reg highestBitUnlikeSign(const Site &site, ArrayRef<Reg> x) {
  Reg signs =
      site.emit(Op::ShrS, {x[0], site.integer(x[0], x[0].type.width - 1)});
  return highestBit(site, site.emit(Op::Xor, {x[0], signs}));
}

/// `count` bits from `offset`. Both are unsigned and of any width.
struct BitField {
  BitField(const Site &site, Reg base, Reg givenOffset, Reg givenCount)
      : site(site),
        offset(site.convert(Op::ResizeU, givenOffset, Type::integer(64))) {
    Reg count = site.convert(Op::ResizeU, givenCount, offset.type);
    Reg width = site.integer(offset, base.type.width);
    outside = site.emit(Op::Sub, {width, count});
    isEmpty = site.emit(Op::Eq, {count, site.integer(count, 0)});
    Reg countFits = site.emit(Op::LeU, {count, width});
    fits =
        site.emit(Op::And, {countFits, site.emit(Op::LeU, {offset, outside})});
  }

  /// An empty field needs a case of its own, since it would shift by the width.
  Reg result(Reg ifEmpty, Reg otherwise) const {
    return site.undefinedUnless(
        fits, site.emit(Op::Select, {isEmpty, ifEmpty, otherwise}));
  }

  const Site &site;
  Reg offset;
  /// How many bits of the base are not in the field.
  Reg outside;
  Reg isEmpty;
  Reg fits;
};

Reg insertField(const Site &site, ArrayRef<Reg> x) {
  BitField field(site, x[0], x[2], x[3]);
  Reg lowMask =
      site.emit(Op::ShrU, {site.integer(x[0], allOnes), field.outside});
  Reg mask = site.emit(Op::Shl, {lowMask, field.offset});
  Reg kept = site.emit(Op::And, {x[0], invert(site, mask)});
  Reg inserted =
      site.emit(Op::And, {site.emit(Op::Shl, {x[1], field.offset}), mask});
  return field.result(x[0], site.emit(Op::Or, {kept, inserted}));
}

template <Op shiftRight>
Reg extractField(const Site &site, ArrayRef<Reg> x) {
  BitField field(site, x[0], x[1], x[2]);
  Reg above = site.emit(Op::Sub, {field.outside, field.offset});
  Reg atTop = site.emit(Op::Shl, {x[0], above});
  return field.result(site.integer(x[0], 0),
                      site.emit(shiftRight, {atTop, field.outside}));
}

// Extended arithmetic.

Reg carry(const Site &site, Reg a, Reg b) {
  Reg wraps = site.emit(Op::LtU, {site.emit(Op::Add, {a, b}), a});
  return site.convert(Op::ResizeU, wraps, a.type);
}

Reg borrow(const Site &site, Reg a, Reg b) {
  return site.convert(Op::ResizeU, site.emit(Op::LtU, {a, b}), a.type);
}

template <Op op>
Reg highHalf(const Site &site, Reg a, Reg b) {
  return site.emit(op, {a, b});
}

/// A struct of the wrapped results and of what they lost.
template <Op low, Reg (*high)(const Site &, Reg, Reg)>
Lanes extended(const Site &site) {
  size_t count = site.operands[0].regs.size();
  Regs lanes(2 * count);
  for (size_t i = 0; i < count; ++i) {
    lanes[i] = site.emit(low, {site.lane(0, i), site.lane(1, i)});
    lanes[count + i] = high(site, site.lane(0, i), site.lane(1, i));
  }
  return lanes;
}

// Dot products.

/// The components of an operand, extended to the type of the result. A scalar
/// holds four bytes.
Regs factors(const Site &site, size_t operand, Op extend) {
  Regs lanes = site.operands[operand].regs;
  if (lanes.size() == 1 && lanes[0].type.width == 32)
    lanes = site.builder.bitcast(lanes, Type::integer(8));
  for (Reg &lane : lanes)
    lane = site.convert(extend, lane, site.result.scalar);
  return lanes;
}

Reg sumOfProducts(const Site &site, ArrayRef<Reg> left, ArrayRef<Reg> right,
                  machine::Flags flags) {
  Reg sum = site.integer(left[0], 0);
  for (auto [a, b] : llvm::zip(left, right))
    sum = site.emit(Op::Add, {sum, site.emit(Op::Mul, {a, b}, flags)}, flags);
  return sum;
}

template <Op extendLeft, Op extendRight>
Lanes dot(const Site &site) {
  Regs left = factors(site, 0, extendLeft);
  return Regs{sumOfProducts(site, left, factors(site, 1, extendRight), 0)};
}

/// Only the last addition saturates. Any other overflow is undefined.
Lanes accumulateUnsignedDot(const Site &site) {
  Regs left = factors(site, 0, Op::ResizeU);
  Reg sum = sumOfProducts(site, left, factors(site, 1, Op::ResizeU),
                          machine::NoUnsignedWrap);
  Reg room = invert(site, sum);
  return Regs{
      site.emit(Op::Add, {sum, site.emit(Op::MinU, {site.lane(2), room})})};
}

template <Op extendRight>
Lanes accumulateSignedDot(const Site &site) {
  Regs left = factors(site, 0, Op::ResizeS);
  Regs right = factors(site, 1, extendRight);
  Reg zero = site.integer(left[0], 0);
  // An unsigned factor may be too large for the signed type of the result.
  if (extendRight == Op::ResizeU)
    for (Reg &lane : right)
      lane = site.undefinedUnless(site.emit(Op::GeS, {lane, zero}), lane);
  Reg sum = sumOfProducts(site, left, right, machine::NoSignedWrap);
  auto room = [&](uint64_t limit, Op towards) {
    return site.emit(
        Op::Sub, {site.integer(sum, limit), site.emit(towards, {sum, zero})});
  };
  Reg addend = site.emit(
      Op::MinS, {site.lane(2), room(sum.type.signBit() - 1, Op::MaxS)});
  addend = site.emit(Op::MaxS, {addend, room(sum.type.signBit(), Op::MinS)});
  return Regs{site.emit(Op::Add, {sum, addend})};
}

constexpr Semantics rows[] = {
    {CORE(IAdd), lanewise<Op::Add>},
    {CORE(ISub), lanewise<Op::Sub>},
    {CORE(IMul), lanewise<Op::Mul>},
    {CORE(SDiv), lanewise<Op::DivS>},
    {CORE(UDiv), lanewise<Op::DivU>},
    {CORE(SRem), lanewise<Op::RemS>},
    {CORE(SMod), lanewise<Op::ModS>},
    {CORE(UMod), lanewise<Op::RemU>},
    {CORE(SNegate), eachLane<negate>},
    {CORE(SConvert), conversion<Op::ResizeS>},
    {CORE(UConvert), conversion<Op::ResizeU>},
    {GLSL(SAbs), lanewise<Op::Abs>},
    {GLSL(SSign), eachLane<sign>},
    {GLSL(SMin), lanewise<Op::MinS>},
    {GLSL(UMin), lanewise<Op::MinU>},
    {GLSL(SMax), lanewise<Op::MaxS>},
    {GLSL(UMax), lanewise<Op::MaxU>},
    {GLSL(SClamp), eachLane<clamp<Op::MinS, Op::MaxS, Op::LeS>>},
    {GLSL(UClamp), eachLane<clamp<Op::MinU, Op::MaxU, Op::LeU>>},

    {CORE(IEqual), lanewise<Op::Eq>},
    {CORE(INotEqual), lanewise<Op::Ne>},
    {CORE(SLessThan), lanewise<Op::LtS>},
    {CORE(SLessThanEqual), lanewise<Op::LeS>},
    {CORE(SGreaterThan), lanewise<Op::GtS>},
    {CORE(SGreaterThanEqual), lanewise<Op::GeS>},
    {CORE(ULessThan), lanewise<Op::LtU>},
    {CORE(ULessThanEqual), lanewise<Op::LeU>},
    {CORE(UGreaterThan), lanewise<Op::GtU>},
    {CORE(UGreaterThanEqual), lanewise<Op::GeU>},

    {CORE(LogicalAnd), lanewise<Op::And>},
    {CORE(LogicalOr), lanewise<Op::Or>},
    {CORE(LogicalNot), eachLane<invert>},
    {CORE(LogicalEqual), lanewise<Op::Eq>},
    {CORE(LogicalNotEqual), lanewise<Op::Ne>},
    {CORE(Select), lanewise<Op::Select>},
    {BINARY_ONLY(Any), combineLanes<Op::Or>},
    {BINARY_ONLY(All), combineLanes<Op::And>},

    {CORE(BitwiseAnd), lanewise<Op::And>},
    {CORE(BitwiseOr), lanewise<Op::Or>},
    {CORE(BitwiseXor), lanewise<Op::Xor>},
    {CORE(Not), eachLane<invert>},
    {CORE(ShiftLeftLogical), lanewise<Op::Shl>},
    {CORE(ShiftRightLogical), lanewise<Op::ShrU>},
    {CORE(ShiftRightArithmetic), lanewise<Op::ShrS>},
    {CORE(BitReverse), lanewise<Op::BitReverse>},
    {CORE(BitCount), eachLane<countBits>},
    {CORE(BitFieldInsert), eachLane<insertField>},
    {CORE(BitFieldSExtract), eachLane<extractField<Op::ShrS>>},
    {CORE(BitFieldUExtract), eachLane<extractField<Op::ShrU>>},
    {GLSL(FindILsb), eachLane<lowestBit>},
    {GLSL(FindUMsb), eachLane<highestBit>},
    {GLSL(FindSMsb), eachLane<highestBitUnlikeSign>},

    {CORE(IAddCarry), extended<Op::Add, carry>},
    {CORE(ISubBorrow), extended<Op::Sub, borrow>},
    {CORE(SMulExtended), extended<Op::Mul, highHalf<Op::MulHighS>>},
    {CORE(UMulExtended), extended<Op::Mul, highHalf<Op::MulHighU>>},

    {CORE(SDot), dot<Op::ResizeS, Op::ResizeS>},
    {CORE(UDot), dot<Op::ResizeU, Op::ResizeU>},
    {CORE(SUDot), dot<Op::ResizeS, Op::ResizeU>},
    {CORE(SDotAccSat), accumulateSignedDot<Op::ResizeS>},
    {CORE(SUDotAccSat), accumulateSignedDot<Op::ResizeU>},
    {CORE(UDotAccSat), accumulateUnsignedDot},
};

} // namespace

ArrayRef<Semantics> integerRows() { return rows; }

} // namespace phifuzz::spirv
