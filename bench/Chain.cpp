// What a fuzzer costs that is a script around the stock tools: a process each
// of mlir-opt, mlir-translate and spirv-val for a case, and nothing executed.

#include "bench/Workload.h"
#include "core/Errors.h"
#include "core/Files.h"
#include "harness/compile/external/Compilation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using llvm::StringRef;

namespace phifuzz::bench {
namespace {

constexpr StringRef optimizer = PHIFUZZ_LLVM_TOOLS "/mlir-opt";
constexpr StringRef translator = PHIFUZZ_LLVM_TOOLS "/mlir-translate";

/// Counts the tools' own CPU time, and none for the script.
class Chain {
public:
  Chain()
      : validator(orExit(llvm::errorOrToExpected(
            llvm::sys::findProgramByName("spirv-val")))) {
    orExit(llvm::errorCodeToError(
        llvm::sys::fs::createUniqueDirectory("phifuzz-chain", folder)));
  }
  ~Chain() { std::ignore = llvm::sys::fs::remove_directories(folder); }

  /// Whether it took all three tools. A case that is refused or stops short of
  /// SPIR-V takes only the first.
  bool run(const Case &testCase) {
    std::string text = (folder + "/case.mlir").str();
    std::string binary = (folder + "/case.spv").str();
    std::string lowered = (folder + "/lowered.mlir").str();
    orExit(writeFile(text, testCase.program));
    if (!runTool({optimizer, text, "-o", lowered,
                  "--pass-pipeline=" + testCase.pipeline}))
      return false;
    bool reachedValidator = false;
    for (const std::string &module :
         external::cutOutSpirvModules(orExit(readFile(lowered)))) {
      orExit(writeFile(text, module));
      if (!runTool({translator, text, "-o", binary, "--no-implicit-module",
                    "--serialize-spirv"}))
        continue;
      runTool({validator, binary});
      reachedValidator = true;
    }
    return reachedValidator;
  }

  double seconds = 0;

private:
  bool runTool(llvm::ArrayRef<StringRef> command) {
    constexpr unsigned patienceInSeconds = 20;
    std::optional<llvm::sys::ProcessStatistics> usage;
    std::string problem;
    bool didNotStart = false;
    int status = llvm::sys::ExecuteAndWait(
        command.front(), command, std::nullopt,
        {StringRef(), StringRef(), StringRef()}, patienceInSeconds,
        /*MemoryLimit=*/0, &problem, &didNotStart, &usage);
    if (didNotStart)
      orExit(broken(command.front() + ": " + problem));
    if (usage)
      seconds += std::chrono::duration<double>(usage->TotalTime).count();
    return status == 0;
  }

  std::string validator;
  llvm::SmallString<128> folder;
};

void timeChain(benchmark::State &state, unsigned cases) {
  // Symbolizing a crash would cost the chain a second.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
  CaseSource source = sourceOf("kernel", usualSize);
  Chain chain;
  double wholeChains = 0, secondsOfWhole = 0;
  timeRounds(state, cases, [&] {
    double seconds = 0;
    for (unsigned index = 0; index < cases; ++index) {
      bool isWhole = chain.run(source.generate(index).testCase);
      wholeChains += isWhole;
      secondsOfWhole += isWhole ? chain.seconds : 0;
      seconds += std::exchange(chain.seconds, 0);
    }
    return seconds;
  });
  state.counters["share_with_all_tools"] = {wholeChains,
                                            benchmark::Counter::kAvgIterations};
  state.counters["all_tools_ms"] =
      1000 * secondsOfWhole / std::max(wholeChains, 1.0);
}

} // namespace

void addChain(Workload &workload) {
  add("chain",
      [&](benchmark::State &state) { timeChain(state, workload.cases); });
}

} // namespace phifuzz::bench
