#include "runner/vulkan/ArenaLayout.h"

#include "runner/job/Words.h"

#include <algorithm>

namespace phifuzz::runner {
namespace {

using job::BufferKind;

VkDeviceSize alignTo(VkDeviceSize size, VkDeviceSize alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

size_t countOf(const ArenaLayout &plan, BufferKind kind) {
  return std::ranges::count(plan.descriptors, kind,
                            &ArenaLayout::Descriptor::kind);
}

VkDeviceSize largestOf(const ArenaLayout &plan, BufferKind kind) {
  VkDeviceSize largest = 0;
  for (const std::vector<ArenaLayout::Range> &ranges : plan.ranges)
    for (const ArenaLayout::Descriptor &descriptor : plan.descriptors)
      if (descriptor.kind == kind)
        largest = std::max(largest, ranges[descriptor.slot].size);
  return largest;
}

} // namespace

std::string whyMalformed(const job::Job &job, const job::Needs &needs) {
  if (job.words.size() < job::headerWords || job.words[0] != spv::MagicNumber)
    return "the job holds no SPIR-V binary";
  if (!needs.entries.contains(job.entry))
    return "the binary lacks the job's entry point";
  if (job.inputs.empty())
    return "the job has no set of buffers";
  for (const job::BufferSet &buffers : job.inputs)
    if (buffers.size() != job.bindings.size())
      return "the job's buffers and bindings differ in number";
  return {};
}

ArenaLayout makePlan(const job::Job &job, const job::Needs &needs,
                     const VkPhysicalDeviceLimits &limits) {
  ArenaLayout plan;
  for (auto [binding, kind] : needs.buffers) {
    size_t slot =
        std::ranges::find(job.bindings, binding) - job.bindings.begin();
    plan.descriptors.push_back({binding, kind, slot});
    plan.setCount = std::max(plan.setCount, uint64_t{binding.set} + 1);
  }

  VkDeviceSize alignment = std::max(limits.minStorageBufferOffsetAlignment,
                                    limits.minUniformBufferOffsetAlignment);
  auto allocate = [&](size_t bytes) {
    // Vulkan has no empty range, and drivers read narrow elements by the word.
    ArenaLayout::Range range{
        alignTo(plan.arenaSize, alignment),
        alignTo(std::max<size_t>(bytes, 1), sizeof(uint32_t))};
    plan.arenaSize = range.offset + range.size;
    return range;
  };
  for (const job::BufferSet &buffers : job.inputs) {
    std::vector<ArenaLayout::Range> &ranges = plan.ranges.emplace_back();
    for (const job::Bytes &buffer : buffers)
      ranges.push_back(allocate(buffer.size()));
    ranges.push_back(allocate(0));
  }

  for (auto [id, bits] : job.specConstants) {
    auto size = needs.specSizes.find(id);
    if (size == needs.specSizes.end())
      continue;
    auto offset = static_cast<uint32_t>(plan.specData.size() * sizeof(bits));
    plan.specEntries.push_back({id, offset, size->second});
    plan.specData.push_back(bits);
  }
  return plan;
}

std::string exceededLimit(const job::Job &job, const job::Needs &needs,
                          const ArenaLayout &plan,
                          const VkPhysicalDeviceLimits &limits) {
  struct Demand {
    const char *limit;
    uint64_t allowed;
    uint64_t asked;
  };
  const job::Entry &entry = needs.entries.at(job.entry);
  std::vector<Demand> demands;
  for (size_t i = 0; i < entry.size.size(); ++i) {
    demands.push_back({"maxComputeWorkGroupCount",
                       limits.maxComputeWorkGroupCount[i], job.grid[i]});
    demands.push_back({"maxComputeWorkGroupSize",
                       limits.maxComputeWorkGroupSize[i], entry.size[i]});
  }
  demands.insert(
      demands.end(),
      {
          {"maxComputeWorkGroupInvocations",
           limits.maxComputeWorkGroupInvocations, entry.invocations()},
          {"maxComputeSharedMemorySize", limits.maxComputeSharedMemorySize,
           needs.workgroupMemory},
          {"maxBoundDescriptorSets", limits.maxBoundDescriptorSets,
           plan.setCount},
          {"maxPerStageDescriptorStorageBuffers",
           limits.maxPerStageDescriptorStorageBuffers,
           countOf(plan, BufferKind::Storage)},
          {"maxPerStageDescriptorUniformBuffers",
           limits.maxPerStageDescriptorUniformBuffers,
           countOf(plan, BufferKind::Uniform)},
          {"maxDescriptorSetStorageBuffers",
           limits.maxDescriptorSetStorageBuffers,
           countOf(plan, BufferKind::Storage)},
          {"maxDescriptorSetUniformBuffers",
           limits.maxDescriptorSetUniformBuffers,
           countOf(plan, BufferKind::Uniform)},
          {"maxPerStageResources", limits.maxPerStageResources,
           plan.descriptors.size()},
          {"maxStorageBufferRange", limits.maxStorageBufferRange,
           largestOf(plan, BufferKind::Storage)},
          {"maxUniformBufferRange", limits.maxUniformBufferRange,
           largestOf(plan, BufferKind::Uniform)},
      });
  for (const Demand &demand : demands)
    if (demand.asked > demand.allowed)
      return demand.limit;
  return {};
}

std::vector<uint32_t>
rankMemoryTypes(const VkPhysicalDeviceMemoryProperties &memory,
                uint32_t allowedTypes, MemoryUse use) {
  // Every other kind of memory needs a feature that is not turned on.
  constexpr VkMemoryPropertyFlags ordinary =
      VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT |
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  bool isStaging = use == MemoryUse::Staging;
  VkMemoryPropertyFlags needed =
      isStaging ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT : 0;
  // Reading memory that the host does not cache is very slow.
  VkMemoryPropertyFlags preferred = isStaging
                                        ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                        : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  auto flagsOf = [&](uint32_t type) {
    return memory.memoryTypes[type].propertyFlags;
  };
  std::vector<uint32_t> types;
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
    if ((allowedTypes >> type & 1) && (flagsOf(type) & needed) == needed &&
        (flagsOf(type) & ~ordinary) == 0)
      types.push_back(type);
  // Among equals, a driver lists the faster type first.
  std::ranges::sort(types, {}, [&](uint32_t type) {
    return std::pair((flagsOf(type) & preferred) == 0, type);
  });
  return types;
}

} // namespace phifuzz::runner
