#pragma once

#include "harness/iree/Blame.h"
#include "harness/iree/Runtime.h"

namespace phifuzz::iree {

/// One case on its way through IREE and the three oracles.
class Attempt {
public:
  struct Tools {
    Compiler &compiler;
    const Runtime &runtime;
    const Folder &scratch;
    mlir::MLIRContext &context;
    std::chrono::milliseconds timeout;
  };

  /// Runs the reference, the compiler, the validator and the machine. With a
  /// `moduleName`, the result can join a batch.
  static llvm::Expected<std::unique_ptr<Attempt>>
  start(const Tools &tools, const Case &testCase,
        std::vector<std::string> flags, Effort effort,
        std::string moduleName = "");

  /// For a batch on that device. Nothing if it is to run alone, or not at all.
  std::optional<Work> workFor(const Device &device) const;
  /// Notes that a batch has found it right there.
  void clear(const Device &device) { cleared.push_back(&device); }

  /// Runs it on the devices that are left, and blames what is wrong.
  llvm::Expected<Outcome> finish(Effort effort);
  /// After `finish`, for its finding of that kind.
  Demonstration demonstrate(Kind kind) const;

  std::vector<const Device *> devices;

private:
  Attempt(const Tools &tools, Order order)
      : tools(tools), order(std::move(order)) {}

  llvm::Error compile(std::string name);
  void runOnMachine();
  void judgeFailure(Effort effort);
  void validate();
  llvm::Error runOnDevices();
  void judgeRuns(Effort effort);
  void blameAfterMachine(Finding &finding, const Device &wrong) const;
  Blame blame() const { return {tools.compiler, order, *build, tools.timeout}; }

  Tools tools;
  Order order;
  std::string moduleName;
  std::unique_ptr<whole::Source> source;
  std::optional<Build> build;
  std::string lastStage;
  Outcome outcome;

  Comparison onMachine;
  /// The call that shows a difference.
  const whole::Call *culprit = nullptr;
  std::vector<const Device *> cleared;
  std::vector<std::pair<const Device *, Comparison>> onDevices;
};

} // namespace phifuzz::iree
