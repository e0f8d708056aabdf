#pragma once

#include "generators/shaped/Statements.h"

namespace phifuzz::gen::shaped {

/// A structured op that has been written, as far as a schedule must know it.
struct Structured {
  std::string name;
  /// The trips of each loop, and a bit for each that is a reduction.
  Shape loops = {};
  unsigned reductions = 0;
  /// The types of its operands' elements, the output last.
  std::vector<Element> elements = {};
  /// Whether it sums products, so that more zeros change nothing.
  bool isSumOfProducts = false;
  /// Whether a subscript is more than one loop's variable.
  bool hasWindows = false;
  /// Whether its body asks for the loops' variables.
  bool usesIndices = false;
  /// Whether it may be undefined on more trips, or on more zeros.
  bool isPartial = false;
  unsigned outputs = 1;

  bool isReduction(size_t loop) const { return reductions >> loop & 1; }
};

/// Writes a structured op of any kind, with what it needs. Its result comes
/// into scope. `attributes` stand in its dictionary.
Structured writeStructured(Program &p, StringRef attributes = "");

/// The kinds of structured op, for `writeStructured`.
Structured writeNamed(Program &p, StringRef attributes);
Structured writeGeneric(Program &p, StringRef attributes);
Structured writeRearranging(Program &p, StringRef attributes);
Structured writeMapping(Program &p, StringRef attributes);

/// A value of `type` to read, which the ops that fuse often make.
Item produce(Program &p, const Shaped &type);
/// `ins(...) outs(...)`.
std::string operandsOf(ArrayRef<Item> inputs, ArrayRef<Item> outputs);
/// Starts the line of an op that has a result if its output is a tensor.
std::string assignTo(Program &p, const Item &output);
/// What ends such an op: `-> tensor<...>`, or nothing.
std::string arrowTo(const Item &output);

} // namespace phifuzz::gen::shaped
