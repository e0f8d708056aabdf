#pragma once

#include "fuzzers/support/Arguments.h"
#include "fuzzers/support/Engine.h"
#include "harness/sandbox/Child.h"
#include "harness/triage/Triage.h"

namespace phifuzz::fuzzers {

/// Decides which findings stop a target.
class Judge {
public:
  virtual ~Judge() = default;

  /// Learns the known bugs, before the first case.
  virtual llvm::Error prepare(Sandbox &sandbox, const Arguments &arguments) = 0;
  virtual llvm::Expected<Outcome>
  examine(Sandbox &sandbox, const Case &testCase, Reach &reach) = 0;
  /// Nothing for a known bug. The report's finding has its id.
  virtual std::optional<Report> weigh(const Case &testCase,
                                      const Finding &finding) = 0;

  /// A report's case as a file that `--known` reads.
  struct Exhibit {
    std::string contents;
    llvm::StringRef extension;
    /// The command that shows the bug when the file's name is added.
    std::string command;
  };
  virtual Exhibit exhibit(const Report &report) const = 0;
};

/// Lets a crash simply end this process.
void dropCrashHandlers();

/// Examines cases in a fork that owns the sandbox and the breakpoints.
///
/// It must start in `LLVMFuzzerInitialize`. A later fork would inherit
/// libFuzzer's signal handlers, exit hook and sanitizer callbacks, which would
/// save each crash of the compiler, known or not, as one of the target.
class Warden {
public:
  /// `judge` is used only in the fork.
  static llvm::Expected<Warden> start(const Arguments &arguments, Judge &judge);

  /// Tells libFuzzer what the case reaches, and fails on a new bug.
  Admission run(const Case &testCase) const;

private:
  explicit Warden(std::unique_ptr<Child> child) : child(std::move(child)) {}

  std::unique_ptr<Child> child;
};

} // namespace phifuzz::fuzzers
