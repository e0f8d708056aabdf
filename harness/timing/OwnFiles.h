#pragma once

#include "core/Case.h"
#include "harness/timing/Benchmarks.h"

#include <deque>

namespace phifuzz::timing {

/// Workloads of the user's own programs, which have one size each.
class OwnFiles {
public:
  /// Each pass of the case's pipeline, on what those before it make of the
  /// program. They last as long as this object.
  std::vector<Benchmark> add(const Case &testCase, unsigned ops);

private:
  struct File {
    std::string name, program;
    RepeatedPiece shape;
    Workload workload;
  };
  std::deque<File> files;
};

} // namespace phifuzz::timing
