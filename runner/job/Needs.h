#pragma once

#include "runner/job/Job.h"

#include <span>

namespace phifuzz::job {

enum class BufferKind { Storage, Uniform };

/// What a binary asks of the device and of the pipeline that runs it.
struct Needs {
  uint32_t spirvVersion = 0;
  std::vector<uint32_t> capabilities;
  std::vector<std::string> extensions;
  bool subgroupExtendedTypes = false;
  /// Whether its results may depend on the size of a subgroup.
  bool usesSubgroups = false;
  /// Whether it has push constants, images or samplers, which no job supplies.
  bool otherResources = false;

  /// The workgroup size of each compute entry point.
  std::map<std::string, std::array<uint32_t, 3>> entries;
  std::map<Binding, BufferKind> buffers;
  /// In bytes, by specialization id.
  std::map<uint32_t, uint32_t> specSizes;
  /// The bytes of all workgroup variables, without padding.
  uint64_t workgroupMemory = 0;
};

/// Makes what it can of a damaged binary.
Needs findNeeds(std::span<const uint32_t> words);

/// The first need that `device` does not meet, or nothing.
std::string whyUnsupported(const Needs &needs, const Device &device);

} // namespace phifuzz::job
