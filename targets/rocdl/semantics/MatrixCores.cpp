// The MFMA instructions of one block, with the layouts of the CDNA manuals.

#include "targets/llvm/semantics/Fragments.h"
#include "targets/rocdl/semantics/Rocdl.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr unsigned wave = 64;
constexpr machine::Type f32 = machine::Type::floating(32),
                        f16 = machine::Type::floating(16),
                        bf16 = machine::Type::bfloat(),
                        i8 = machine::Type::integer(8);

struct Instruction {
  StringLiteral name;
  /// The result is square.
  unsigned size, depth;
  machine::Type factor;
};

constexpr Instruction instructions[] = {
    {"f32.16x16x4f32", 16, 4, f32},        {"f32.32x32x2f32", 32, 2, f32},
    {"f32.16x16x16f16", 16, 16, f16},      {"f32.32x32x8f16", 32, 8, f16},
    {"f32.16x16x32.f16", 16, 32, f16},     {"f32.32x32x16.f16", 32, 16, f16},
    {"f32.16x16x8bf16", 16, 8, bf16},      {"f32.32x32x4bf16", 32, 4, bf16},
    {"f32.16x16x16bf16.1k", 16, 16, bf16}, {"f32.32x32x8bf16.1k", 32, 8, bf16},
    {"f32.16x16x32.bf16", 16, 32, bf16},   {"f32.32x32x16.bf16", 32, 16, bf16},
    {"i32.16x16x16i8", 16, 16, i8},        {"i32.32x32x8i8", 32, 8, i8},
    {"i32.16x16x32.i8", 16, 32, i8},       {"i32.32x32x16.i8", 32, 16, i8},
    {"i32.16x16x64.i8", 16, 64, i8},       {"i32.32x32x32.i8", 32, 32, i8}};

void multiply(Decoder &d, Operation *op, const Instruction &instruction) {
  unsigned size = instruction.size, depth = instruction.depth;
  unsigned each = size * depth / wave;
  auto factors = [&](unsigned operand) {
    return d.builder().bitcast(d.regs(op->getOperand(operand)),
                               instruction.factor);
  };
  Fragment a = {size, depth,
                [=](unsigned lane, unsigned i) {
                  return std::pair(lane % size, lane / size * each + i);
                },
                factors(0)};
  Fragment b = {depth, size,
                [=](unsigned lane, unsigned i) {
                  return std::pair(lane / size * each + i, lane % size);
                },
                factors(1)};
  Fragment c = {size, size,
                [=](unsigned lane, unsigned i) {
                  unsigned group = i / 4 * (wave / size) + lane / size;
                  return std::pair(4 * group + i % 4, lane % size);
                },
                Regs(d.regs(op->getOperand(2)))};
  if (a.elements.size() != each || b.elements.size() != each ||
      c.elements.size() != size * size / wave)
    return d.unsupported(op);
  d.define(op, multiplyFragments(d, a, b, c, wave));
}

void multiplyInAmdgpu(Decoder &d, Operation *op) {
  bool isPlain = numberAt(op, "cbsz") == 0 && numberAt(op, "blocks") <= 1 &&
                 (!op->hasAttr("blgp") || keywordAt(op, "blgp") == "none") &&
                 !op->hasAttr("reducePrecision");
  for (const Instruction &instruction : instructions)
    if (isPlain && instruction.size == numberAt(op, "m") &&
        instruction.size == numberAt(op, "n") &&
        instruction.depth == numberAt(op, "k") &&
        instruction.factor == d.reg(op->getOperand(0)).type)
      return multiply(d, op, instruction);
  d.unsupported(op);
}

/// RDNA 3's, in waves of 32. Both halves of a wave hold all of each factor.
Rules::Rule multiplyInWave(machine::Type factor) {
  return [=](Decoder &d, Operation *op) {
    constexpr unsigned size = 16, lanes = 32;
    auto factors = [&](unsigned operand) {
      return d.builder().bitcast(d.regs(op->getOperand(operand)), factor);
    };
    Fragment a = {
        size, size,
        [](unsigned lane, unsigned i) { return std::pair(lane % size, i); },
        factors(0)};
    Fragment b = {
        size, size,
        [](unsigned lane, unsigned i) { return std::pair(i, lane % size); },
        factors(1)};
    Fragment c = {size, size,
                  [](unsigned lane, unsigned i) {
                    return std::pair(2 * i + lane / size, lane % size);
                  },
                  Regs(d.regs(op->getOperand(2)))};
    bool isSigned = numberAt(op, "signA") != 0;
    if (a.elements.size() != size || b.elements.size() != size ||
        c.elements.size() != size * size / lanes || numberAt(op, "clamp") ||
        isSigned != (numberAt(op, "signB") != 0))
      return d.unsupported(op);
    d.define(op, multiplyFragments(d, a, b, c, lanes, isSigned));
  };
}

} // namespace

void addMatrixCoreRules(Rules &rules) {
  rules.add("rocdl.wmma.f32.16x16x16.f16", multiplyInWave(f16));
  rules.add("rocdl.wmma.f32.16x16x16.bf16", multiplyInWave(bf16));
  rules.add("rocdl.wmma.i32.16x16x16.iu8", multiplyInWave(i8));
  rules.add("amdgpu.mfma", multiplyInAmdgpu);
  for (const Instruction &instruction : instructions)
    rules.add(("rocdl.mfma." + instruction.name).str(),
              [&instruction](Decoder &d, Operation *op) {
                // The further operands broadcast and permute lanes.
                if (op->getNumOperands() < 3 ||
                    llvm::any_of(op->getOperands().drop_front(3), [&](Value v) {
                      return d.builder().constantOf(d.reg(v)) != 0;
                    }))
                  return d.unsupported(op);
                multiply(d, op, instruction);
              });
}

} // namespace phifuzz::reference
