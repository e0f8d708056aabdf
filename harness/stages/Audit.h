#pragma once

#include "core/Wire.h"
#include "harness/compile/Toolchain.h"
#include "harness/input/DumpLog.h"

/// Holds the stages of a compilation that someone else has made to each other.
/// No pass runs.
namespace phifuzz::stages {

/// A stage that was not held to an earlier one.
struct Gap {
  /// Its position among the dumps.
  unsigned dump = 0;
  std::string reason;
};

struct Audit {
  /// With one finding at most.
  Outcome outcome;
  std::vector<Gap> gaps;
  /// How many stages were held to an earlier one.
  unsigned compared = 0;
  /// For a finding, or else the first dump that cannot be used: its position,
  /// and its pass on what that was given.
  unsigned guiltyDump = 0;
  Case replay;
};

void fields(auto &visit, Gap &x) { visit(x.dump, x.reason); }
void fields(auto &visit, Audit &x) {
  visit(x.outcome, x.gaps, x.compared, x.guiltyDump, x.replay);
}

/// Stops at the first stage that gives other results. `source` has the
/// directives, and the program that was compiled unless that is empty. Its
/// pipeline adds to the liberties of the dumps' passes.
llvm::Expected<Audit> audit(const Case &source, llvm::ArrayRef<Dump> dumps,
                            Toolchain &toolchain, AskedLimits limits);

} // namespace phifuzz::stages
