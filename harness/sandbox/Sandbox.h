#pragma once

#include "harness/compile/Toolchain.h"
#include "harness/examine/Examiner.h"
#include "harness/sandbox/Cell.h"

#include <unordered_set>

namespace phifuzz {

class Coverage;
struct Reach;
struct Recording;

/// Runs the compiler under test in a long-lived fork, so that a crash or a hang
/// costs one case and becomes its finding. A sandbox that is at rest can be
/// carried through `fork`.
class Sandbox {
public:
  /// `driverNames` is as for `findDrivers`.
  static llvm::Expected<std::unique_ptr<Sandbox>>
  create(const ToolchainOptions &options,
         llvm::ArrayRef<std::string> driverNames);
  ~Sandbox();
  Sandbox(const Sandbox &) = delete;
  Sandbox &operator=(const Sandbox &) = delete;

  /// Watches the compiler from now on, until this sandbox goes. Null for a
  /// tool that no fork server can hold. A process can do so in one sandbox at a
  /// time.
  Coverage *startCoverage();
  /// Until then, watches only the firings of the linked compiler.
  Coverage *startFirings();

  /// As `phifuzz::examine`. The case has its pipeline spelled out. `reach` is
  /// filled once coverage has started, unless the compiler dies.
  llvm::Expected<Outcome> examine(const Case &testCase, Effort effort,
                                  Reach *reach = nullptr);
  /// As `phifuzz::record`.
  llvm::Expected<Recording> record(const Case &testCase);
  /// As `phifuzz::runOnce`.
  llvm::Expected<RunListing> run(const Case &testCase, llvm::StringRef where);
  /// These two are as in `Toolchain`.
  void prefetch(llvm::ArrayRef<Case> cases);
  void prefetchRoundTrips(llvm::ArrayRef<Case> cases);
  /// The program in custom form if it verifies and reads back. Otherwise, and
  /// for bytecode, which must lose nothing, in generic form. If it does not
  /// parse, as it is.
  std::string tidy(const Case &testCase);
  /// The IR after the case's first `passes`, with its locations. Nothing if the
  /// compiler does not get that far.
  std::optional<std::string> stageOf(const Case &testCase, unsigned passes);
  /// The IR after all of them, in custom form. Empty in that case.
  std::string resultOf(const Case &testCase);
  /// The IR before and after the finding's pass. Either is empty if the
  /// compiler does not get that far.
  std::pair<std::string, std::string> printAround(const Case &testCase,
                                                  const Finding &finding);

  /// Ends the forks. The next request starts one that no earlier case has
  /// touched.
  void rest();

  /// For names and for its context. Compiling with it is not isolated.
  Toolchain &toolchain() { return *compiler; }
  const Drivers &drivers() const { return devices; }
  const ToolchainOptions options;

  /// The CPU time that one call into the linked compiler may take.
  std::chrono::milliseconds timeout;
  /// The CPU time after which a request is given up, wherever it is.
  std::optional<std::chrono::milliseconds> patience;
  /// What `examine` calls in the fork, from the next one on.
  decltype(&phifuzz::examine) examiner = phifuzz::examine;

private:
  struct Request;
  struct Reply;

  Sandbox(std::unique_ptr<Toolchain> compiler, Drivers devices,
          const ToolchainOptions &options);
  Cell::Hooks hooksFor(Heap heap);
  Reply serve(const Request &request);
  llvm::Expected<Reply> ask(Cell &cell, Request request);
  llvm::Expected<Reply> askEitherHeap(const Request &request);
  std::optional<Reply> findCrashOnGuardedHeap(Request request);

  std::unique_ptr<Toolchain> compiler;
  Drivers devices;
  std::unique_ptr<Coverage> coverage;
  bool watchesOnlyFirings = false;
  /// The keys of the firings that any fork has introduced.
  std::unordered_set<uint64_t> introduced;
  Cell plain;
  Cell guarded;
};

} // namespace phifuzz
