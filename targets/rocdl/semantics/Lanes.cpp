// The ops that move values between the lanes of a wave, as AMD's manuals define
// them. What comes from a lane that is not active is undecided.

#include "targets/rocdl/semantics/Rocdl.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

Regs valueIn(Decoder &d, Value value, Reg lane) {
  Regs parts;
  for (Reg part : d.regs(value))
    parts.push_back(d.builder().shuffleAmongActive(part, lane));
  return parts;
}

Word wordAt(Decoder &d, Operation *op, unsigned operand) {
  return {d.builder(), d.reg(op->getOperand(operand))};
}

Word waveSize(Builder &b) {
  return {b, b.builtin(machine::Builtin::SubgroupSize, 0, int32)};
}

/// The address counts bytes, and wraps around.
void permute(Decoder &d, Operation *op) {
  Word lane = wordAt(d, op, 0) >> 2 & (waveSize(d.builder()) - 1);
  d.define(op, valueIn(d, op->getOperand(1), lane));
}

void readLane(Decoder &d, Operation *op) {
  d.define(op, valueIn(d, op->getOperand(0), wordAt(d, op, 1)));
}

/// If lane 0 is not active, the machine cannot tell which is the first.
void readFirstLane(Decoder &d, Operation *op) {
  d.define(op, valueIn(d, op->getOperand(0), d.builder().constant(int32, 0)));
}

/// The masks act within each half of a wave.
void swizzle(Decoder &d, Operation *op, int64_t andMask, int64_t orMask,
             int64_t xorMask) {
  Word lane = ((Word::laneOf(d.builder()) & (andMask | 32)) | orMask) ^ xorMask;
  d.define(op, valueIn(d, op->getOperand(0), lane));
}

void swizzleByPattern(Decoder &d, Operation *op) {
  uint64_t pattern = d.builder().constantOf(wordAt(d, op, 1)).value_or(-1);
  if (pattern >= 1 << 15)
    return d.unsupported(op);
  swizzle(d, op, pattern & 31, pattern >> 5 & 31, pattern >> 10);
}

/// Each lane reads the one that its nibble names in the other row of 16.
void permuteAcrossRows(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Word lane = Word::laneOf(b);
  Word nibbles = {
      b, b.select((lane & 15) < 8, wordAt(d, op, 2), wordAt(d, op, 3))};
  Word source = ((lane & ~15) ^ 16) | (nibbles >> (lane & 7) * 4 & 15);
  d.define(op, valueIn(d, op->getOperand(1), source));
}

/// The odd rows of the first operand change places with the even ones of the
/// second.
Rules::Rule swapRows(int64_t row) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    Word lane = Word::laneOf(b), other = lane ^ row;
    Word isOdd = (lane & row).with(Op::Ne, 0);
    Reg first = wordAt(d, op, 0), second = wordAt(d, op, 1);
    d.define(op, {b.select(isOdd, b.shuffleAmongActive(second, other), first),
                  b.select(isOdd, second, b.shuffleAmongActive(first, other))});
  };
}

// Data-parallel primitives.

/// The encodings of `dpp_ctrl`. Those of a row add their distance.
enum Control : int64_t {
  RowLeft = 0x100,
  RowRight = 0x110,
  RowRotate = 0x120,
  WaveLeft = 0x130,
  WaveRotateLeft = 0x134,
  WaveRight = 0x138,
  WaveRotateRight = 0x13c,
  RowMirror = 0x140,
  HalfRowMirror = 0x141,
  Broadcast15 = 0x142,
  Broadcast31 = 0x143,
};

struct Source {
  Reg lane, exists;
};

std::optional<Source> sourceOf(Builder &b, int64_t control) {
  Word lane = Word::laneOf(b), inRow = lane & 15, last = waveSize(b) - 1;
  Reg always = b.constant(int1, 1);
  int64_t distance = control & 15;
  if (control < RowLeft)
    return {{(lane & ~3) |
                 (Word{b, b.constant(int32, control)} >> (lane & 3) * 2 & 3),
             always}};
  switch (control < WaveLeft ? control - distance : control) {
  case RowLeft:
    return {{lane + distance, inRow + distance < 16}};
  case RowRight:
    return {{lane - distance, inRow >= distance}};
  case RowRotate:
    return {{(lane & ~15) | ((lane - distance) & 15), always}};
  case WaveLeft:
    return {{lane + 1, lane < last}};
  case WaveRotateLeft:
    return {{(lane + 1) & last, always}};
  case WaveRight:
    return {{lane - 1, lane >= 1}};
  case WaveRotateRight:
    return {{(lane - 1) & last, always}};
  case RowMirror:
    return {{lane ^ 15, always}};
  case HalfRowMirror:
    return {{lane ^ 7, always}};
  // The manuals differ on what the rows get that nothing is broadcast to.
  case Broadcast15:
    return {{(lane & ~15) - 1, always}};
  case Broadcast31:
    return {{(lane & ~31) - 1, always}};
  default:
    return std::nullopt;
  }
}

/// The operands are the old value and the source.
void moveData(Decoder &d, Operation *op, int64_t control, int64_t rows,
              int64_t banks, bool missingIsZero) {
  Builder &b = d.builder();
  std::optional<Source> source = sourceOf(b, control);
  if (!source)
    return d.unsupported(op);
  Word lane = Word::laneOf(b);
  Reg isWritten =
      b.emit(Op::And, {Word{b, b.constant(int32, rows)}.bit(lane >> 4),
                       Word{b, b.constant(int32, banks)}.bit(lane >> 2 & 3)});
  Regs parts = valueIn(d, op->getOperand(1), source->lane);
  for (auto [part, old] : llvm::zip(parts, d.regs(op->getOperand(0)))) {
    Reg missing = missingIsZero ? b.constant(old.type, 0) : old;
    part = b.select(isWritten, b.select(source->exists, part, missing), old);
  }
  d.define(op, parts);
}

void moveDataByName(Decoder &d, Operation *op) {
  int64_t control = llvm::StringSwitch<int64_t>(keywordAt(op, "kind"))
                        .Case("row_shl", RowLeft)
                        .Case("row_shr", RowRight)
                        .Case("row_ror", RowRotate)
                        .Case("wave_shl", WaveLeft)
                        .Case("wave_rol", WaveRotateLeft)
                        .Case("wave_shr", WaveRight)
                        .Case("wave_ror", WaveRotateRight)
                        .Case("row_mirror", RowMirror)
                        .Case("row_half_mirror", HalfRowMirror)
                        .Case("row_bcast_15", Broadcast15)
                        .Case("row_bcast_31", Broadcast31)
                        .Default(0);
  control += numberAt(op, "permArgument");
  if (auto quad = op->getAttrOfType<ArrayAttr>("permArgument"))
    for (auto [i, lane] : llvm::enumerate(quad.getAsValueRange<IntegerAttr>()))
      control |= lane.getZExtValue() << 2 * i;
  auto maskAt = [&](StringRef name) {
    return op->hasAttr(name) ? numberAt(op, name) : 15;
  };
  moveData(d, op, control, maskAt("row_mask"), maskAt("bank_mask"),
           numberAt(op, "bound_ctrl"));
}

} // namespace

void addLaneRules(Rules &rules) {
  rules.add("rocdl.ds_bpermute", permute);
  rules.add("rocdl.readlane", readLane);
  rules.add("rocdl.readfirstlane", readFirstLane);
  rules.add("rocdl.ballot", [](Decoder &d, Operation *op) {
    d.define(op, ballot(d.builder(), wordAt(d, op, 0),
                        d.scalarType(op->getResult(0).getType())));
  });
  rules.add("rocdl.ds_swizzle", swizzleByPattern);
  rules.add("amdgpu.swizzle_bitmode", [](Decoder &d, Operation *op) {
    swizzle(d, op, numberAt(op, "and_mask"), numberAt(op, "or_mask"),
            numberAt(op, "xor_mask"));
  });
  rules.add("rocdl.permlanex16", permuteAcrossRows);
  rules.add("rocdl.permlane16.swap", swapRows(16));
  rules.add("rocdl.permlane32.swap", swapRows(32));
  rules.add("amdgpu.permlane_swap", [](Decoder &d, Operation *op) {
    d.define(op,
             valueIn(d, op->getOperand(0),
                     Word::laneOf(d.builder()) ^ numberAt(op, "row_length")));
  });
  rules.add("rocdl.update.dpp", [](Decoder &d, Operation *op) {
    moveData(d, op, numberAt(op, "dppCtrl"), numberAt(op, "rowMask"),
             numberAt(op, "bankMask"), numberAt(op, "boundCtrl"));
  });
  rules.add("amdgpu.dpp", moveDataByName);
}

} // namespace phifuzz::reference
