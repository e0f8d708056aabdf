#pragma once

#include "core/Report.h"
#include "generators/Vocabulary.h"
#include "harness/compile/Toolchain.h"
#include "harness/examine/Examiner.h"
#include "harness/whole/Folder.h"

namespace phifuzz {

/// What shows a finding with a compiler's own tools.
struct Demonstration {
  /// The program as the compiler reads it.
  std::string program;
  /// Shell commands on the file `$source`, which may write `$module`. One of
  /// them fails while the bug is there.
  std::vector<std::string> commands;
  /// Where their tools are.
  std::vector<std::string> folders;
  /// Whether this machine has a device for them.
  bool canBeTried = true;
};

/// A compiler that takes a tensor program and gives something to run. The
/// pipeline of its cases is one step, whose options are its flags without their
/// dashes. So they are reduced, steered and treated as a pass's options are.
class WholeCompiler : public Toolchain {
public:
  /// Null for any other toolchain.
  static WholeCompiler *of(Toolchain &toolchain) {
    return toolchain.traits.isWhole ? static_cast<WholeCompiler *>(&toolchain)
                                    : nullptr;
  }
  /// What stands in for `phifuzz::examine`.
  static llvm::Expected<Outcome> examineWith(const Case &testCase,
                                             Effort effort,
                                             Toolchain &toolchain,
                                             const Drivers &drivers);

  /// A step for each way in which a file is checked that names none.
  virtual Pipeline usualSteps() const = 0;
  virtual Setting drawSetting(Choices &choices) const = 0;
  /// Keeps both to these of phifuzz's targets.
  virtual llvm::Error keepTargets(llvm::ArrayRef<std::string> names) = 0;
  /// Its runtime is to use these, which outlive it.
  virtual void useDrivers(const Drivers & /*drivers*/) {}
  /// Where its listed bugs are. Empty if there are none.
  virtual std::string knownFolder() const { return ""; }
  virtual llvm::Expected<Demonstration> demonstrate(const Report &report) = 0;

  mlir::MLIRContext &context() override { return *linked; }
  void moveToGuardedHeap() override {}
  Provider providerOf(const PassStep & /*step*/) const override {
    return Provider::Tested;
  }
  void allowTime(std::chrono::milliseconds longer) override {
    timeout = std::max(options.timeout, longer);
  }
  /// It only reads the source, which is the result of an empty pipeline.
  llvm::Expected<Trace> compile(const Case &testCase,
                                const CompileOptions &asked) override;
  Replay replay(mlir::Operation * /*before*/,
                const PassStep & /*step*/) override {
    return {};
  }

  ~WholeCompiler() override;

  const std::string stepName;

protected:
  WholeCompiler(std::string stepName, const ToolchainOptions &options,
                unsigned batch, Folder folder);

  virtual llvm::Expected<Outcome> examine(const Case &testCase,
                                          Effort effort) = 0;
  /// Those of the case, and then those of the command line.
  llvm::Expected<std::vector<std::string>> flagsOf(const Case &testCase) const;

  const ToolchainOptions options;
  std::chrono::milliseconds timeout;
  /// Holds the folders of all cases, so that those of a fork that is killed go
  /// with it.
  Folder scratch;

private:
  std::unique_ptr<mlir::MLIRContext> linked;
};

/// The compiler behind `--compile-and-run`.
llvm::Expected<std::unique_ptr<Toolchain>>
createScriptCompiler(const ToolchainOptions &options);

} // namespace phifuzz
