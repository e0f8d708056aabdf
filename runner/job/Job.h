#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// What `phifuzz-vulkan` is asked to do, and what it answers.
namespace phifuzz::job {

using Bytes = std::vector<uint8_t>;

/// The contents of each of a job's buffers, in the order of `Job::bindings`.
using BufferSet = std::vector<Bytes>;

struct Binding {
  uint32_t set = 0;
  uint32_t binding = 0;

  auto operator<=>(const Binding &) const = default;
};

/// One compute pipeline, dispatched once on each set of buffers. Compiling the
/// pipeline costs far more than a dispatch, so a job should hold many sets.
struct Job {
  std::vector<uint32_t> words;
  std::string entry;
  /// In workgroups.
  std::array<uint32_t, 3> grid = {1, 1, 1};
  /// The bits of specialization constants, by their ids.
  std::map<uint32_t, uint64_t> specConstants;
  /// Where the buffers go. Whether one is a uniform or a storage buffer is read
  /// from the binary.
  std::vector<Binding> bindings;
  std::vector<BufferSet> inputs;

  bool operator==(const Job &) const = default;
};

struct Result {
  enum Status : uint32_t {
    Ok,
    /// The device lacks something that the job needs, or declines it.
    Unsupported,
    /// The driver's process died, it lost its device, or it failed a valid call
    /// such as the one that compiles the shader.
    Crashed,
    Hung,
  };
  Status status = Ok;
  /// Unless `Ok`: what happened, in words that many jobs share.
  std::string message = {};
  /// If `Ok`: each of the job's input sets after its dispatch.
  std::vector<BufferSet> outputs = {};

  bool operator==(const Result &) const = default;
};

/// What a Vulkan device can run.
struct Device {
  std::string name;
  /// The driver's own name and version.
  std::string driver;
  /// Tells apart devices of one name.
  std::string uuid;
  /// Of the full subgroups that the runner can require. Zero if it cannot.
  uint32_t subgroupSize = 0;
  /// The newest SPIR-V that it takes, as in a binary's header.
  uint32_t spirvVersion = 0;
  /// The SPIR-V capabilities and extensions that a binary may declare.
  std::vector<uint32_t> capabilities;
  std::vector<std::string> extensions;
  /// Whether subgroup operations take types other than 32-bit ones.
  bool subgroupExtendedTypes = false;

  bool operator==(const Device &) const = default;
};

} // namespace phifuzz::job
