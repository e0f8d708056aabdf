#pragma once

#include "harness/triage/known/Trial.h"

namespace phifuzz {

/// Examines a case, and tells of each finding whether it is known. Behind a
/// known one it looks on, with that bug taken away.
class Assessor {
public:
  Assessor(Sandbox &sandbox, std::shared_ptr<Precedents> precedents)
      : sandbox(sandbox), precedents(std::move(precedents)) {}
  /// One to which every finding is new.
  explicit Assessor(Sandbox &sandbox);

  /// As `Sandbox::examine`, and each finding has its id. With
  /// `effort.isThorough`, a new hang is given far more time first.
  llvm::Expected<Outcome> assess(const Case &testCase, Effort effort,
                                 Reach *reach = nullptr);

  /// For a finding of the last `assess` that was behind a known one: a case
  /// that starts at its own guilty passes.
  const Case *caseOfHidden(const std::string &id) const;

  /// The same on stock MLIR, which can do the costly work for an external tool
  /// where it has the same bug.
  Assessor standIn() const { return {precedents->stock(), precedents}; }

  Sandbox &sandbox;
  const std::shared_ptr<Precedents> precedents;

private:
  llvm::Expected<Outcome> examine(const Case &testCase, Effort effort,
                                  Reach *reach);
  std::optional<std::pair<Case, Outcome>>
  lookBeyond(Trial &trial, bool allowsUnregistered, Effort effort);
  std::vector<Finding> decideAll(Case testCase, std::vector<Finding> findings,
                                 Effort effort);

  std::map<std::string, Case> hidden;
};

} // namespace phifuzz
