#pragma once

#include "generators/shaped/Program.h"

namespace phifuzz::gen::shaped {

/// One way to add to a program. It draws every form of its op.
struct Statement {
  /// Also its feature.
  StringRef op;
  unsigned weight;
  void (*write)(Program &);
};
using Statements = std::vector<Statement>;

/// The tables, one to a file.
Statements vectorStatements();
Statements accessStatements();
Statements tensorStatements();
Statements memrefStatements();
Statements linalgStatements();
/// The ops on memrefs that only a lowering for the host gives any work.
Statements runtimeStatements();

/// Writes `count` statements of `table`, some of them within control flow.
void writeStatements(Program &p, const Statements &table, unsigned count);

/// A defined op on two values of one type, or on one.
Item combine(Program &p, const Item &a, const Item &b);
/// The op that a `linalg` or `scf` reduction may combine with.
StringRef drawCombiner(Choices &choices, Element element);
/// The value with elements of type `to`.
Item convert(Program &p, const Item &value, Element to);
/// An element-wise op, a cast or a `select` on a value of that kind.
void writeElementwise(Program &p, Shaped::Kind kind);

/// A memref whose memory is there at run time and holds defined values, or a
/// tensor that an op may overwrite.
Item destination(Program &p, const Shaped &type);
/// Subscripts at which a block of `extents` lies within the last dimensions.
std::string subscripts(Program &p, const Shaped &type,
                       ArrayRef<int64_t> extents = {});

/// A part of a tensor or a memref.
struct Slice {
  /// `[offsets] [sizes] [strides]`.
  std::string text;
  Shaped type;
};
Slice drawSlice(Program &p, const Shaped &whole);
/// `expand_shape`, `collapse_shape` and `cast`, which both dialects have.
void writeExpand(Program &p, Shaped::Kind kind);
void writeCollapse(Program &p, Shaped::Kind kind);
void writeCast(Program &p, Shaped::Kind kind);

} // namespace phifuzz::gen::shaped
