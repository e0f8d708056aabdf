#pragma once

#include "harness/triage/known/Antidote.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace phifuzz {

/// Applies antidotes to one case. It runs no verifier and no op's printer,
/// since those may be the bug.
class Patient {
public:
  /// A program that kills the parser must not be read. It is taken for an empty
  /// module.
  Patient(const Case &testCase, mlir::MLIRContext &context, bool isReadable);

  bool hasOptionsOf(const Antidote &antidote) const;
  bool hasTriggerOf(const Antidote &antidote) const;
  /// Without `canVeto`, the ops of a veto are removed.
  Case treated(llvm::ArrayRef<const Antidote *> antidotes, bool canVeto) const;

  /// A copy that lacks one of the ops that the antidotes may excuse.
  std::optional<Patient>
  withoutExcused(llvm::ArrayRef<const Antidote *> antidotes,
                 size_t position) const;

  mlir::Operation *program() const { return module.get(); }

private:
  Case testCase;
  std::shared_ptr<mlir::Operation> module;
};

} // namespace phifuzz
