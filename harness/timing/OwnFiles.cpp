#include "harness/timing/OwnFiles.h"

#include <climits>

namespace phifuzz::timing {

std::vector<Benchmark> OwnFiles::add(const Case &testCase, unsigned ops) {
  // Its sections and `RUN:` lines are several cases.
  std::string name = testCase.file;
  for (unsigned number = 2;
       std::ranges::find(files, name, &File::name) != files.end(); ++number)
    name = testCase.file + "#" + std::to_string(number);
  File &file = files.emplace_back(File{name, testCase.program, {}, {}});
  file.shape = {file.program, "", "", UINT_MAX};
  file.workload = {file.name, &file.shape};
  std::vector<Benchmark> benchmarks = benchmarksOf(
      llvm::cantFail(parsePipeline(testCase.pipeline)), file.workload);
  for (Benchmark &benchmark : benchmarks)
    benchmark.onlySize = std::max(ops, 1U);
  return benchmarks;
}

} // namespace phifuzz::timing
