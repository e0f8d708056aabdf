#pragma once

#include "harness/iree/Compiler.h"
#include "harness/whole/Source.h"

namespace phifuzz::iree {

/// Where IREE's runtime can run a module.
struct Device {
  /// "llvmpipe", or "CPU".
  std::string name;
  std::string uri;
  /// Null for the CPU.
  const Driver *driver = nullptr;
};

/// The calls of one compiled module.
struct Work {
  const Build &build;
  const whole::Source &source;
  /// Its name, which no other module of a batch has.
  std::string module;
};

/// `iree-run-module`.
class Runtime {
public:
  /// The one beside the compiler.
  static llvm::Expected<std::unique_ptr<Runtime>>
  find(Compiler &compiler, std::chrono::milliseconds timeout);

  /// Adds those that it sees. Older releases hide drivers in software.
  void addDevices(const Drivers &drivers);
  /// Those that can be held to the source on such a build.
  std::vector<const Device *> devicesFor(const Order &order,
                                         const Build &build) const;

  /// Makes one call, in a process of its own.
  llvm::Expected<Comparison> compare(const Build &build,
                                     const whole::Source &source,
                                     const whole::Call &call,
                                     const Device &device) const;
  /// Makes all calls of all in as few processes as work, since one takes far
  /// longer to start than a call does. Says of each whether it is right.
  std::vector<bool> clear(llvm::ArrayRef<Work> batch, const Device &device,
                          const Folder &scratch) const;

  /// The shell command of a call on `$module`, which fails on a wrong result.
  static std::string commandFor(const whole::Call &call, const Device &device);

  std::string program;

private:
  Runtime(Compiler &compiler, std::chrono::milliseconds timeout)
      : compiler(compiler), timeout(timeout) {}

  /// Of the calls of one process.
  struct Answer {
    /// Unless it agrees, there are no runs.
    Comparison failure = {Comparison::Agrees};
    std::vector<refinement::Run> runs;
  };
  llvm::Expected<Answer> invoke(std::vector<std::string> arguments,
                                llvm::ArrayRef<const whole::Call *> calls,
                                const Device &device,
                                const Folder &parent) const;

  Compiler &compiler;
  std::chrono::milliseconds timeout;
  std::vector<Device> devices = {{"CPU", "local-sync"}};
};

} // namespace phifuzz::iree
