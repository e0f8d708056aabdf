#pragma once

#include "runner/job/Job.h"

#include <span>

namespace phifuzz::job {

enum class BufferKind { Storage, Uniform };

/// An execution mode of SPV_KHR_float_controls, and the floats that it is for.
struct FloatMode {
  uint32_t mode = 0;
  uint32_t width = 0;
};

/// A compute entry point.
struct Entry {
  /// Of a workgroup.
  std::array<uint32_t, 3> size = {1, 1, 1};
  std::vector<FloatMode> floatModes;

  uint64_t invocations() const { return uint64_t{size[0]} * size[1] * size[2]; }
};

/// What a binary asks of the device and of the pipeline that runs it.
struct Needs {
  uint32_t spirvVersion = 0;
  std::vector<uint32_t> capabilities;
  std::vector<std::string> extensions;
  bool subgroupExtendedTypes = false;
  bool rotatesClusters = false;
  /// Whether its results may depend on the size of a subgroup.
  bool usesSubgroups = false;
  /// Whether it has push constants, images or samplers, which no job supplies.
  bool otherResources = false;

  std::map<std::string, Entry> entries;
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

/// No device with subgroup operations of any use has smaller ones.
constexpr uint32_t leastSubgroupSize = 4;

/// Whether Vulkan can be asked to split such a workgroup into full subgroups of
/// that size. Otherwise a driver may leave any lane idle, and no result that
/// depends on subgroups can be expected of it.
constexpr bool fillsSubgroups(std::array<uint32_t, 3> workgroup,
                              uint32_t subgroupSize) {
  return subgroupSize > 1 && workgroup[0] % subgroupSize == 0;
}

} // namespace phifuzz::job
