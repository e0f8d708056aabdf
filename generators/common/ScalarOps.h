#pragma once

#include "generators/common/Builder.h"

namespace phifuzz::gen {

/// Writes one random op of arith, index or math over the values in scope, with
/// the guards that make it defined on every input, and adds its results to the
/// scope. The op works on `type`, elementwise for a vector; a comparison or a
/// cast gives another type. It writes nothing if the case has no such op.
void emitRandomOp(Builder &builder, Type type);
/// The same on one of the palette's types.
void emitRandomOp(Builder &builder);

/// Casts a value of type `from` to another type of the palette. False if no
/// cast was drawn.
bool emitRandomCast(Builder &builder, Type from);

/// Writes a few ops in a shape that rewrite patterns look for, such as a chain
/// of one op with constants.
void emitRandomIdiom(Builder &builder);

/// Writes ops on values of known range, each with a comparison that folds if
/// the range inferred for its result decides it.
void emitRangeTest(Builder &builder);

/// The ops that `emitRandomOp` and a `Builder` write for `palette`. Idioms add
/// only `ub.poison` to them.
std::vector<std::string> scalarOpNames(const Palette &palette);

} // namespace phifuzz::gen
