#pragma once

#include "runner/job/Job.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <memory>

namespace phifuzz {

namespace runner {
struct Endpoint;
} // namespace runner

/// One Vulkan device. Its process starts at the first `run`, starts again after
/// it has died, and dies with its parent. So a driver found before `fork` can
/// be used in each child, which then has a process of its own.
class Driver {
public:
  virtual ~Driver() = default;

  /// Short and the same on every machine: "llvmpipe", "SwiftShader".
  virtual llvm::StringRef name() const = 0;
  /// As Vulkan reports it: "llvmpipe (LLVM 15.0.6, 256 bits)".
  virtual llvm::StringRef deviceName() const = 0;
  /// Of the full subgroups that it can be held to. Zero if it cannot be.
  virtual unsigned subgroupSize() const = 0;

  /// Why the device cannot run a binary: "it lacks the capability Int64". Empty
  /// when it can. This starts no process.
  virtual std::string whyUnsupported(llvm::ArrayRef<uint32_t> words) const = 0;

  /// Runs a job whose binary is valid. Float arithmetic is decorated
  /// `NoContraction` first. The time-out covers the whole job. A crash or a
  /// hang has happened twice, on a device that still works.
  virtual job::Result run(job::Job job) = 0;

  /// Why the device is of no more use, or nothing. It then declines every job.
  virtual std::string whyLost() const { return {}; }

  /// For another program that is to use the device. Null if it has no runner.
  virtual const runner::Endpoint *endpoint() const { return nullptr; }
};

using Drivers = std::vector<std::unique_ptr<Driver>>;

/// The devices whose names contain one of `filters`, in any case; all devices
/// if there is no filter, and none for the filter "none". Fails with `broken`,
/// saying what to install, when there is no device at all, and with `badInput`,
/// listing the devices, when a filter matches none.
llvm::Expected<Drivers> findDrivers(llvm::ArrayRef<std::string> filters,
                                    std::chrono::milliseconds timeout);

} // namespace phifuzz
