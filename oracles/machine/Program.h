#pragma once

#include "oracles/machine/Value.h"

#include <deque>
#include <vector>

namespace phifuzz::machine {

class HostFunction;

/// What an instruction does. Poison in an operand gives poison unless noted.
enum class Op : uint8_t {
  // Integers. Division by zero and the signed quotient that overflows are
  // undefined behaviour, for remainders too. A shift by the width or more is
  // poison; the amount may have any integer type.
  Add,
  Sub,
  Mul,
  MulHighS,
  MulHighU,
  DivS,
  DivU,
  CeilDivS,
  CeilDivU,
  FloorDivS,
  /// Takes the dividend's sign.
  RemS,
  RemU,
  /// Takes the divisor's sign.
  ModS,
  And,
  Or,
  Xor,
  Shl,
  ShrS,
  ShrU,
  MinS,
  MinU,
  MaxS,
  MaxU,
  PowS,
  /// Of the most negative number, that number; poison under `NoSignedWrap`.
  Abs,
  PopCount,
  /// Of zero, these two give the width.
  LeadingZeros,
  TrailingZeros,
  BitReverse,
  // Comparisons, which give i1.
  Eq,
  Ne,
  LtS,
  LeS,
  GtS,
  GeS,
  LtU,
  LeU,
  GtU,
  GeU,
  // For `Builder::convert`. Both truncate when the result is narrower.
  ResizeS,
  ResizeU,

  // Floats.
  FAdd,
  FSub,
  FMul,
  FDiv,
  /// Takes the dividend's sign.
  FRem,
  /// Takes the divisor's sign.
  FMod,
  Fma,
  FNeg,
  FAbs,
  CopySign,
  /// These two return a NaN operand, and order -0 before +0.
  Minimum,
  Maximum,
  /// These two return the other operand for a NaN, and either zero.
  MinNum,
  MaxNum,
  Floor,
  Ceil,
  /// Ties away from zero.
  Round,
  RoundEven,
  RoundToZero,
  Sqrt,
  // Functions whose results carry an error bound.
  Rsqrt,
  Cbrt,
  Exp,
  Exp2,
  ExpM1,
  Log,
  Log2,
  Log10,
  Log1p,
  Pow,
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Atan2,
  Sinh,
  Cosh,
  Tanh,
  Asinh,
  Acosh,
  Atanh,
  Erf,
  Erfc,
  // These give i1. `FCompare` comes from `Builder::compareFloats`.
  IsNaN,
  IsInf,
  IsFinite,
  IsNormal,
  FCompare,
  // For `Builder::convert`. A float that the integer type cannot hold gives
  // poison.
  FResize,
  FToS,
  FToU,
  SToF,
  UToF,

  /// Condition, then both arms. The arm not chosen does not matter.
  Select,
  /// Makes whatever is poison or undefined in its operand undecided.
  Freeze,
  /// As the `Op` of an atomic, an exchange.
  Move,

  // Each of the rest has its own method in `Builder`.
  Jump,
  Branch,
  Require,
  Assert,
  Call,
  CallExternal,
  CallHost,
  Print,
  Return,
  Allocate,
  Free,
  AddressOf,
  Element,
  BytesLeft,
  Load,
  Store,
  Copy,
  Atomic,
  CompareExchange,
  Fork,
  NextIteration,
  Join,
  Launch,
  Exit,
  Dispatch,
  Builtin,
  Fence,
  Barrier,
  Shuffle,
  Reduce,
  Observe,
};

using Flags = uint16_t;
enum Flag : Flags {
  // A result that breaks one of these promises is poison.
  NoSignedWrap = 1 << 0,
  NoUnsignedWrap = 1 << 1,
  Exact = 1 << 2,
  NoNaNs = 1 << 3,
  NoInfs = 1 << 4,
  // These widen a float result's error bound.
  NoSignedZeros = 1 << 5,
  Reassociate = 1 << 6,
  Contract = 1 << 7,
  Reciprocal = 1 << 8,
  Approximate = 1 << 9,
  /// The op is SPIR-V's or GLSL.std.450's of that name. It gives an undefined
  /// value where others give poison, `RemS` and `ModS` do so for a negative
  /// operand, and a float op has the freedoms of its definition: `Minimum` and
  /// `Maximum` (FMin, FMax) of a NaN, `Round` of a tie, `Pow`, `Log` and `Sqrt`
  /// outside their domains, an unfused `Fma`.
  Spirv = 1 << 10,
};

/// The outcomes for which a float comparison is true: `ule` is
/// `Unordered | Less | Equal`.
enum Relation : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

enum class Rounding : uint8_t { NearestEven, Down, Up, ToZero, NearestAway };

/// Who shares a piece of memory, and how long it lives.
enum class Space : uint8_t {
  /// All invocations, until it is freed.
  Device,
  /// The invocations of one workgroup.
  Workgroup,
  /// One invocation. When allocated, until the function returns.
  Private,
};

/// A set of the spaces that invocations share.
using Spaces = uint8_t;
enum SharedSpace : Spaces {
  DeviceMemory = 1 << static_cast<int>(Space::Device),
  WorkgroupMemory = 1 << static_cast<int>(Space::Workgroup),
  AllMemory = DeviceMemory | WorkgroupMemory,
};

enum class Builtin : uint8_t {
  // With a dimension from 0 to 2.
  WorkgroupId,
  NumWorkgroups,
  LocalId,
  WorkgroupSize,
  GlobalId,
  // Without.
  LocalIndex,
  SubgroupId,
  NumSubgroups,
  SubgroupSize,
  LaneId,
};

/// A set of invocations, from the smallest to the largest.
enum class Scope : uint8_t { Invocation, Subgroup, Workgroup, Device };

/// Which lanes a reduction combines: all, those up to its own, or those before.
enum class Scan : uint8_t { All, Inclusive, Exclusive };

using FunctionId = uint32_t;
using GlobalId = uint32_t;

/// A variable outside any function. There is one copy for each run, workgroup
/// or invocation, as its space says.
struct Global {
  struct Initializer {
    uint64_t offset;
    Type type;
    Value value;
  };
  Space space = Space::Device;
  uint64_t bytes = 0;
  /// Whatever these leave out is uninitialised.
  std::vector<Initializer> initializers;
  bool readOnly = false;
  /// If not empty, what a run leaves in it is part of the run's outcome, as
  /// elements of type `element`.
  std::string publicName;
  Type element;
};

/// Only `Builder` makes these; its methods say what the fields mean.
struct Instruction {
  Op op;
  uint8_t mode = 0;
  Flags flags = 0;
  /// Of the result, and of the first operand.
  Type type;
  Type from;
  uint32_t result = 0;
  uint32_t a = 0, b = 0, c = 0, d = 0;
  /// What the decoder made it from, in the decoder's own numbering.
  uint32_t origin = 0;
};

/// A typed register of one function.
struct Reg {
  uint32_t id = 0;
  Type type;

  /// The same bits as another type of the same width: a free bitcast.
  Reg as(Type other) const { return {id, other}; }
  bool operator==(const Reg &) const = default;
};

struct Function {
  struct Constant {
    uint32_t reg;
    Value value;
  };
  std::vector<Instruction> code;
  uint32_t registers = 0;
  std::vector<uint32_t> parameters;
  std::vector<Constant> constants;
  /// Operands and results of the instructions that have any number of them.
  std::vector<Reg> lists;
};

struct Program {
  std::deque<Function> functions;
  std::vector<Global> globals;
  std::vector<const HostFunction *> hostFunctions;
  /// Messages, and the names of external functions.
  std::vector<std::string> strings;
  /// Whether invocations ever wait for each other.
  bool synchronizes = false;
  /// What leaves a driver's results without any bound, if anything does.
  llvm::StringRef openOnDrivers;

  /// Reserves a function, which may be called before a `Builder` fills it.
  FunctionId addFunction() {
    functions.emplace_back();
    return functions.size() - 1;
  }
  GlobalId addGlobal(Global global) {
    globals.push_back(std::move(global));
    return globals.size() - 1;
  }
};

} // namespace phifuzz::machine
