#pragma once

#include "harness/compile/external/ForkServer.h"
#include "harness/compile/external/Process.h"
#include "harness/whole/WholeCompiler.h"

namespace phifuzz::iree {

/// The name of the step, and of the blame that can name nothing finer.
constexpr llvm::StringLiteral wholeCompiler = "iree-compile";

/// A program in IREE's spelling, and its flags.
struct Order {
  std::string program;
  std::vector<std::string> flags;

  /// The value of the last flag of that name, or nothing.
  llvm::StringRef flag(llvm::StringRef name) const;
};

/// One run of `iree-compile`, and the files that it has left.
struct Build {
  struct Phase {
    std::string name, file;
  };

  Folder folder;
  external::ProcessResult process;
  /// Those that it has finished, in order.
  std::vector<Phase> phases;
  std::vector<Binary> binaries;

  bool succeeded() const {
    return process.end == external::ProcessResult::Exited &&
           process.exitCode == 0;
  }
  std::string module() const { return folder / "module.vmfb"; }
  /// The first error, without its place.
  llvm::StringRef complaint() const;
};

/// `iree-compile`.
class Compiler {
public:
  /// It may be the script that pip installs.
  static llvm::Expected<std::unique_ptr<Compiler>>
  find(const ToolchainOptions &options);

  /// It prints generic form, and keeps the IR of each phase and its shaders.
  llvm::Expected<Build> build(const Order &order, const Folder &parent,
                              std::chrono::milliseconds timeout);
  /// With just these flags more.
  llvm::Expected<external::ProcessResult>
  run(const Order &order, llvm::ArrayRef<std::string> more,
      std::chrono::milliseconds timeout);

  bool hasFlag(llvm::StringRef name) const;
  /// Whether it compiles the plainest of programs with these flags.
  bool takes(const std::vector<std::string> &flags,
             std::chrono::milliseconds timeout);

  /// As the user named it, and the program behind that.
  std::string launcher, program;
  /// "3.14.0rc20261115".
  std::string version;
  unsigned release = 0;

private:
  std::string help;
  std::map<std::vector<std::string>, bool> takenFlags;
  external::ForkServer server;
};

} // namespace phifuzz::iree
