// A Vulkan driver that lets SwiftShader compute, and behaves as a discrete GPU
// may: its memory is apart from the host's, and it fails on request.
//
// `MOCK_GPU` may be:
//   small    Low limits, and subgroups of two.
//   full     No room in device memory.
//   wide     It reports subgroups of 32 and runs smaller ones, as Intel's do,
//            with a wrong result unless a size and fullness are required.
//   loose    It reports 32 too, and nothing can be required of it.
//   rejects  It compiles nothing but the runner's trivial kernel.
//   rotates  It has VK_KHR_shader_subgroup_rotate, and rotates by nothing.
//
// A kernel's name asks for a fault; see `createPipelines` and `submit`. Faults
// that outlast a process leave a file in the current folder.

#include "runner/job/Needs.h"
#include "runner/job/Words.h"

#include <vulkan/vk_icd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <map>
#include <set>
#include <string>
#include <unistd.h>
#include <vector>

namespace {

constexpr const char *realDriver = "/usr/lib/chromium/libvk_swiftshader.so";

enum MemoryType : uint32_t { DeviceLocal, Coherent, Cached, TypeCount };

struct Memory {
  uint32_t type = DeviceLocal;
  /// What the host sees of cached memory, until it flushes or invalidates.
  std::vector<char> cache;
  char *real = nullptr;
};

std::map<std::string, PFN_vkVoidFunction> realFunctions;
std::map<VkDeviceMemory, Memory> memories;
std::set<VkBuffer> shaderBuffers;
std::string kernel;
bool usesSubgroups = false, hasIdleLanes = false, mayRotate = false;

constexpr const char *rotateExtension = "VK_KHR_shader_subgroup_rotate";
constexpr auto rotateType = static_cast<VkStructureType>(1000416000);
struct RotateFeatures {
  VkBaseOutStructure base;
  VkBool32 whole, clustered;
};

/// The structure of that type in a chain, if there is one.
template <typename Part>
Part *find(const void *chain, VkStructureType type) {
  auto *part = static_cast<VkBaseOutStructure *>(const_cast<void *>(chain));
  while (part && part->sType != type)
    part = part->pNext;
  return reinterpret_cast<Part *>(part);
}

#define REAL(name) reinterpret_cast<PFN_##name>(realFunctions.at(#name))

template <typename Function>
Function realExport(const char *name) {
  static void *library = dlopen(realDriver, RTLD_NOW);
  return reinterpret_cast<Function>(dlsym(library, name));
}

bool modeIs(const std::string &mode) {
  const char *chosen = std::getenv("MOCK_GPU");
  return chosen && mode == chosen;
}

bool isMarked(const char *mark) { return access(mark, F_OK) == 0; }

void leaveMark(const char *mark) { close(creat(mark, 0666)); }

void disguise(VkPhysicalDeviceProperties &properties) {
  std::strcpy(properties.deviceName, "Mock GPU");
  if (modeIs("small"))
    properties.limits.maxComputeWorkGroupInvocations = 8;
}

void getProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties *out) {
  REAL(vkGetPhysicalDeviceProperties)(device, out);
  disguise(*out);
}

void getProperties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *out) {
  REAL(vkGetPhysicalDeviceProperties2)(device, out);
  disguise(out->properties);
  if (!modeIs("small") && !modeIs("wide") && !modeIs("loose"))
    return;
  uint32_t reported = modeIs("small") ? 2 : 32;
  if (auto *subgroup = find<VkPhysicalDeviceSubgroupProperties>(
          out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES))
    subgroup->subgroupSize = reported;
  if (auto *sizes = find<VkPhysicalDeviceSubgroupSizeControlProperties>(
          out,
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES)) {
    sizes->minSubgroupSize = std::min(sizes->minSubgroupSize, reported);
    sizes->maxSubgroupSize = reported;
    sizes->requiredSubgroupSizeStages =
        modeIs("loose") ? 0 : VK_SHADER_STAGE_COMPUTE_BIT;
  }
}

void getFeatures(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *out) {
  REAL(vkGetPhysicalDeviceFeatures2)(device, out);
  if (auto *rotate = find<RotateFeatures>(out, rotateType))
    rotate->whole = rotate->clustered = modeIs("rotates");
}

/// The runner needs none of SwiftShader's own.
VkResult listExtensions(VkPhysicalDevice /*device*/, const char * /*layer*/,
                        uint32_t *count, VkExtensionProperties *out) {
  *count = modeIs("rotates");
  if (out && *count)
    std::strcpy(out->extensionName, rotateExtension);
  return VK_SUCCESS;
}

void getMemoryProperties(VkPhysicalDevice /*device*/,
                         VkPhysicalDeviceMemoryProperties *out) {
  constexpr VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
  *out = {.memoryTypeCount = TypeCount,
          .memoryTypes = {{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
                          {visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, 1},
                          {visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1}},
          .memoryHeapCount = 2,
          .memoryHeaps = {{1 << 28, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT},
                          {1 << 28, 0}}};
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                      const VkAllocationCallbacks *allocator, VkDevice *out) {
  if (isMarked("gone"))
    return VK_ERROR_INITIALIZATION_FAILED;
  auto *rotate = find<RotateFeatures>(info, rotateType);
  mayRotate = info->enabledExtensionCount == 1 && rotate && rotate->whole &&
              rotate->clustered;
  VkDeviceCreateInfo real = *info;
  real.enabledExtensionCount = 0;
  return REAL(vkCreateDevice)(physical, &real, allocator, out);
}

/// SwiftShader knows no rotation, so each becomes a copy.
VkResult createShader(VkDevice device, const VkShaderModuleCreateInfo *info,
                      const VkAllocationCallbacks *allocator,
                      VkShaderModule *out) {
  using namespace phifuzz::job;
  std::span given(info->pCode, info->codeSize / sizeof(uint32_t));
  std::vector<uint32_t> words(given.begin(), given.begin() + headerWords);
  usesSubgroups = findNeeds(given).usesSubgroups;
  for (RawInstruction inst : splitInstructions(given)) {
    bool declares = (inst.opcode() == spv::Op::OpCapability &&
                     spv::Capability(inst[1]) ==
                         spv::Capability::GroupNonUniformRotateKHR) ||
                    (inst.opcode() == spv::Op::OpExtension &&
                     inst.stringAt(1) == "SPV_KHR_subgroup_rotate");
    if (declares && !mayRotate)
      return VK_ERROR_UNKNOWN;
    if (inst.opcode() == spv::Op::OpGroupNonUniformRotateKHR)
      words.insert(words.end(), {firstWord(spv::Op::OpCopyObject, 4), inst[1],
                                 inst[2], inst[4]});
    else if (!declares)
      words.insert(words.end(), inst.words.begin(), inst.words.end());
  }
  VkShaderModuleCreateInfo real = *info;
  real.codeSize = words.size() * sizeof(uint32_t);
  real.pCode = words.data();
  return REAL(vkCreateShaderModule)(device, &real, allocator, out);
}

VkResult createBuffer(VkDevice device, const VkBufferCreateInfo *info,
                      const VkAllocationCallbacks *allocator, VkBuffer *out) {
  VkResult result = REAL(vkCreateBuffer)(device, info, allocator, out);
  shaderBuffers.erase(*out);
  if (info->usage & VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)
    shaderBuffers.insert(*out);
  return result;
}

void getRequirements(VkDevice device, VkBuffer buffer,
                     VkMemoryRequirements *out) {
  REAL(vkGetBufferMemoryRequirements)(device, buffer, out);
  out->memoryTypeBits = (1 << TypeCount) - 1;
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo *info,
                  const VkAllocationCallbacks *allocator, VkDeviceMemory *out) {
  if (info->memoryTypeIndex == DeviceLocal && modeIs("full"))
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  VkMemoryAllocateInfo real = *info;
  real.memoryTypeIndex = 0;
  VkResult result = REAL(vkAllocateMemory)(device, &real, allocator, out);
  memories[*out] = {info->memoryTypeIndex,
                    std::vector<char>(info->allocationSize)};
  return result;
}

/// Fails unless the runner has chosen the best memory for each purpose.
VkResult bind(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
              VkDeviceSize offset) {
  uint32_t forShaders = modeIs("full") ? Coherent : DeviceLocal;
  if (memories[memory].type !=
      (shaderBuffers.contains(buffer) ? forShaders : Cached))
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  return REAL(vkBindBufferMemory)(device, buffer, memory, offset);
}

VkResult map(VkDevice device, VkDeviceMemory handle, VkDeviceSize offset,
             VkDeviceSize /*size*/, VkMemoryMapFlags flags, void **out) {
  Memory &memory = memories[handle];
  if (memory.type != Cached)
    return VK_ERROR_MEMORY_MAP_FAILED;
  *out = memory.cache.data() + offset;
  return REAL(vkMapMemory)(device, handle, 0, VK_WHOLE_SIZE, flags,
                           reinterpret_cast<void **>(&memory.real));
}

VkResult flush(VkDevice /*device*/, uint32_t /*count*/,
               const VkMappedMemoryRange *range) {
  Memory &memory = memories[range->memory];
  std::memcpy(memory.real, memory.cache.data(), memory.cache.size());
  return VK_SUCCESS;
}

VkResult invalidate(VkDevice /*device*/, uint32_t /*count*/,
                    const VkMappedMemoryRange *range) {
  Memory &memory = memories[range->memory];
  std::memcpy(memory.cache.data(), memory.real, memory.cache.size());
  if (kernel == "wrong" || hasIdleLanes || isMarked("garbles"))
    ++memory.cache[0];
  return VK_SUCCESS;
}

VkResult createPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                         const VkComputePipelineCreateInfo *infos,
                         const VkAllocationCallbacks *allocator,
                         VkPipeline *out) {
  kernel = infos->stage.pName;
  if (kernel == "rejected" || (modeIs("rejects") && kernel != "try"))
    return VK_ERROR_UNKNOWN;
  if (kernel == "huge")
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  bool isBound = infos->stage.pNext &&
                 (infos->stage.flags &
                  VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT);
  hasIdleLanes = modeIs("wide") && usesSubgroups && !isBound;
  return REAL(vkCreateComputePipelines)(device, cache, count, infos, allocator,
                                        out);
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits,
                VkFence fence) {
  if (kernel == "crash")
    std::abort();
  while (kernel == "hang")
    pause();
  // The parent is the `phifuzz-vulkan` that runs the bundle.
  if (kernel == "interrupt" || kernel == "powercut")
    kill(getppid(), kernel == "interrupt" ? SIGINT : SIGKILL);
  bool isLost = kernel == "lost" || (kernel == "once" && !isMarked("once"));
  // After these it never recovers. It cannot be opened, is lost at each job, or
  // gives wrong results.
  isLost |= kernel == "gone" || kernel == "broken" || kernel == "garbles";
  if (isLost)
    leaveMark(kernel.c_str());
  if (isLost || isMarked("broken"))
    return VK_ERROR_DEVICE_LOST;
  return REAL(vkQueueSubmit)(queue, count, submits, fence);
}

PFN_vkVoidFunction getDeviceFunction(VkDevice device, const char *name);

PFN_vkVoidFunction intercept(const char *name, PFN_vkVoidFunction real) {
#define OWN(name, function)                                                    \
  {                                                                            \
    #name, reinterpret_cast<PFN_vkVoidFunction>(PFN_##name(function))          \
  }
  static const std::map<std::string, PFN_vkVoidFunction> own = {
      OWN(vkAllocateMemory, allocate),
      OWN(vkBindBufferMemory, bind),
      OWN(vkCreateBuffer, createBuffer),
      OWN(vkCreateComputePipelines, createPipelines),
      OWN(vkCreateDevice, createDevice),
      OWN(vkCreateShaderModule, createShader),
      OWN(vkEnumerateDeviceExtensionProperties, listExtensions),
      OWN(vkFlushMappedMemoryRanges, flush),
      OWN(vkGetBufferMemoryRequirements, getRequirements),
      OWN(vkGetDeviceProcAddr, getDeviceFunction),
      OWN(vkGetPhysicalDeviceFeatures2, getFeatures),
      OWN(vkGetPhysicalDeviceMemoryProperties, getMemoryProperties),
      OWN(vkGetPhysicalDeviceProperties, getProperties),
      OWN(vkGetPhysicalDeviceProperties2, getProperties2),
      OWN(vkInvalidateMappedMemoryRanges, invalidate),
      OWN(vkMapMemory, map),
      OWN(vkQueueSubmit, submit),
  };
#undef OWN
  auto found = own.find(name);
  if (!real || found == own.end())
    return real;
  realFunctions[name] = real;
  return found->second;
}

PFN_vkVoidFunction getDeviceFunction(VkDevice device, const char *name) {
  return intercept(name, REAL(vkGetDeviceProcAddr)(device, name));
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the loader asks for these names.
extern "C" {

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
  return realExport<PFN_vk_icdNegotiateLoaderICDInterfaceVersion>(__func__)(
      version);
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance,
                                             const char *name) {
  return intercept(name, realExport<PFN_vk_icdGetInstanceProcAddr>(__func__)(
                             instance, name));
}
}
// NOLINTEND(readability-identifier-naming)
