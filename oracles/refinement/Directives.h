#pragma once

#include "core/Case.h"
#include "core/Limits.h"
#include "oracles/refinement/Signature.h"

#include "llvm/Support/Error.h"

namespace phifuzz::refinement {

/// What a case's directives fix, once they have met a signature.
struct Given {
  /// By argument.
  std::map<unsigned, Array> arguments;
  std::map<unsigned, Shape> shapes;
  Dim3 grid = {1, 1, 1};
  Dim3 block = {1, 1, 1};
};

// The errors of these three are `badInput`, with the file and the line.

llvm::Expected<Given> bindInputs(const Case &testCase,
                                 const Signature &signature);

llvm::Expected<machine::Specializations>
bindSpecializations(const Case &testCase, const Signature &signature);

/// Also fails, with `broken`, if `run` has finished and contradicts them.
llvm::Error checkExpectations(const Case &testCase, const Signature &signature,
                              const InputSet &inputs, const Run &run);

/// Whether `run` has a number for each element that those expectations state.
bool decidesExpectations(const Case &testCase, const Run &run);

/// The directives that fix all of `inputs`.
Inputs toDirectives(const InputSet &inputs, const Signature &signature);

/// `port`'s shape with `extent` for each dynamic dimension.
Shape shapeWith(const Port &port, int64_t extent);

/// The scalars that a value of that shape takes.
uint64_t sizeOf(const Port &port, const Shape &shape);

} // namespace phifuzz::refinement
