#pragma once

#include "runner/job/Needs.h"

#include <vulkan/vulkan_core.h>

namespace phifuzz::runner {

/// How a job maps onto Vulkan. All buffers of all its sets share one
/// allocation, the arena.
struct ArenaLayout {
  struct Descriptor {
    job::Binding binding;
    job::BufferKind kind;
    /// Its position in a buffer set. A binding that the job leaves out, as it
    /// does those of other entry points, gets an empty slot after the last.
    size_t slot;
  };
  struct Range {
    VkDeviceSize offset;
    VkDeviceSize size;
  };

  std::vector<Descriptor> descriptors;
  /// One more than the highest descriptor set.
  uint64_t setCount = 0;
  /// By input set and slot.
  std::vector<std::vector<Range>> ranges;
  VkDeviceSize arenaSize = 0;

  std::vector<VkSpecializationMapEntry> specEntries;
  std::vector<uint64_t> specData;
};

/// Why the parts of a job do not fit each other, or nothing.
std::string whyMalformed(const job::Job &job, const job::Needs &needs);

/// The job must be well-formed.
ArenaLayout makePlan(const job::Job &job, const job::Needs &needs,
                     const VkPhysicalDeviceLimits &limits);

/// The name of the first limit of the device that a job exceeds, or nothing.
std::string exceededLimit(const job::Job &job, const job::Needs &needs,
                          const ArenaLayout &plan,
                          const VkPhysicalDeviceLimits &limits);

enum class MemoryUse {
  /// The host writes the inputs there, and reads the outputs.
  Staging,
  /// Shaders work there.
  Arena,
};

/// Those of `allowedTypes` that can serve, the best first.
std::vector<uint32_t>
rankMemoryTypes(const VkPhysicalDeviceMemoryProperties &memory,
                uint32_t allowedTypes, MemoryUse use);

} // namespace phifuzz::runner
