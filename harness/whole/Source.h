#pragma once

#include "harness/examine/Examiner.h"
#include "oracles/refinement/Subject.h"

namespace phifuzz::whole {

/// One input of one function, and what it may give.
struct Call {
  const refinement::Subject *subject;
  refinement::InputSet inputs;
  refinement::Run expected;

  const std::string &function() const { return subject->entry.name; }
};

/// A program for a whole compiler, with the reference's runs of it. The
/// compiler may reorder, fuse, widen and approximate the ops on floats, may
/// treat special floats as Vulkan does, and may give `index` 32 bits.
class Source {
public:
  /// `foreign` reads a program that the linked MLIR cannot, or gives null. One
  /// that does not parse or verify is bad input.
  static llvm::Expected<std::unique_ptr<Source>>
  read(const Case &testCase, Effort effort, mlir::MLIRContext &context,
       llvm::function_ref<Ir()> foreign = nullptr);

  Comparison judge(const Call &call, const refinement::Run &actual,
                   llvm::StringRef label) const;
  /// A wrong result that is blamed on no one yet. Its inputs are the case's,
  /// since the others are chosen alike each time, and are many.
  Finding describe(const Comparison &difference) const;
  /// Whether no input counts because the program itself is wrong.
  bool isUndefined() const {
    return calls.empty() && obstacle.kind == Obstacle::Undefined;
  }

  Ir ir;
  std::vector<Call> calls;
  /// Why a function has no call, if one has none.
  Obstacle obstacle;
  const refinement::RunLimits limits;

private:
  Source(const Case &testCase, const BaselineOptions &options)
      : limits(options), given(testCase.inputs) {}

  llvm::Error addCalls(const Case &testCase, const refinement::Subject &subject,
                       size_t wanted);

  Inputs given;
  Ir guarded;
  std::vector<refinement::Subject> subjects;
};

} // namespace phifuzz::whole
