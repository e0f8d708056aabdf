// The only file that includes Vulkan-Hpp, which is slow to compile.

#include "runner/vulkan/Vulkan.h"

#include "runner/job/Format.h"
#include "runner/vulkan/ArenaLayout.h"
#include "runner/vulkan/Features.h"

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <vulkan/vulkan_raii.hpp>

#include <cstdio>
#include <optional>

namespace phifuzz::runner {
namespace {

using job::Result;
using Memory = vk::MemoryPropertyFlagBits;
using Access = vk::AccessFlagBits;
using Stage = vk::PipelineStageFlagBits;

constexpr const char *validationLayer = "VK_LAYER_KHRONOS_validation";
/// An earlier layer complains of that extension as one that it does not know.
constexpr uint32_t firstLayerWithRotate = VK_MAKE_API_VERSION(0, 1, 3, 276);

/// Whether a valid call has failed for lack of room, which is no bug.
bool isShortage(const vk::SystemError &error) {
  using enum vk::Result;
  for (vk::Result shortage :
       {eErrorOutOfHostMemory, eErrorOutOfDeviceMemory, eErrorOutOfPoolMemory,
        eErrorFragmentedPool, eErrorFragmentation, eErrorTooManyObjects,
        eErrorMemoryMapFailed})
    if (error.code() == shortage)
      return true;
  return false;
}

uint32_t sizeOf(const auto &range) {
  return static_cast<uint32_t>(range.size());
}

/// A physical device that can run compute shaders.
struct Hardware {
  vk::raii::PhysicalDevice handle;
  vk::PhysicalDeviceProperties properties;
  uint32_t queueFamily;
  std::set<std::string> extensions;
  Abilities abilities = {};

  /// Fills `features` with those that are supported and of use.
  void selectFeatures(Features &features) const {
    Features supported(properties.apiVersion, extensions);
    handle.getDispatcher()->vkGetPhysicalDeviceFeatures2(*handle,
                                                         supported.chain());
    features.enableFrom(supported);
  }

  template <typename Part>
  Part query() const {
    auto chain = handle.getProperties2<vk::PhysicalDeviceProperties2, Part>();
    return chain.template get<Part>();
  }

  void findAbilities() {
    Features features(properties.apiVersion, extensions);
    selectFeatures(features);
    features.describe(abilities);
    abilities.subgroup = query<vk::PhysicalDeviceSubgroupProperties>();
    abilities.floats = query<vk::PhysicalDeviceFloatControlsProperties>();
    if (abilities.requiresSize || abilities.requiresFullness)
      abilities.sizes =
          query<vk::PhysicalDeviceSubgroupSizeControlProperties>();
  }
};

std::optional<Hardware> inspect(const vk::raii::PhysicalDevice &handle,
                                bool mayRotate) {
  vk::PhysicalDeviceProperties properties = handle.getProperties();
  if (properties.apiVersion < VK_API_VERSION_1_2)
    return std::nullopt;
  std::set<std::string> extensions;
  for (const auto &extension : handle.enumerateDeviceExtensionProperties())
    extensions.emplace(extension.extensionName.data());
  if (!mayRotate)
    extensions.erase(rotateExtension);
  std::vector<vk::QueueFamilyProperties> families =
      handle.getQueueFamilyProperties();
  for (uint32_t family = 0; family < families.size(); ++family)
    if (families[family].queueFlags & vk::QueueFlagBits::eCompute)
      return Hardware{handle, properties, family, extensions};
  return std::nullopt;
}

job::Device describe(const Hardware &hardware) {
  auto driver = hardware.query<vk::PhysicalDeviceDriverProperties>();
  auto ids = hardware.query<vk::PhysicalDeviceIDProperties>();
  job::Device device;
  device.name = hardware.properties.deviceName.data();
  device.driver = driver.driverName.data();
  if (driver.driverInfo[0])
    device.driver += std::string(", ") + driver.driverInfo.data();
  constexpr std::string_view digits = "0123456789abcdef";
  for (uint8_t byte : ids.deviceUUID)
    device.uuid += {digits[byte >> 4], digits[byte & 15]};
  Features features(hardware.properties.apiVersion, hardware.extensions);
  hardware.selectFeatures(features);
  features.describe(device);
  hardware.abilities.describe(device);
  return device;
}

vk::raii::Device createDevice(const Hardware &hardware) {
  Features features(hardware.properties.apiVersion, hardware.extensions);
  hardware.selectFeatures(features);
  float priority = 1;
  vk::DeviceQueueCreateInfo queue{.queueFamilyIndex = hardware.queueFamily,
                                  .queueCount = 1,
                                  .pQueuePriorities = &priority};
  return hardware.handle.createDevice(
      {.pNext = features.chain(),
       .queueCreateInfoCount = 1,
       .pQueueCreateInfos = &queue,
       .enabledExtensionCount = sizeOf(features.extensions()),
       .ppEnabledExtensionNames = features.extensions().data()});
}

vk::DescriptorType typeOf(job::BufferKind kind) {
  return kind == job::BufferKind::Storage ? vk::DescriptorType::eStorageBuffer
                                          : vk::DescriptorType::eUniformBuffer;
}

/// A buffer with its own memory.
struct Allocation {
  vk::raii::DeviceMemory memory = nullptr;
  vk::raii::Buffer buffer = nullptr;
  /// Whether host and device see each other's writes without being told to.
  bool isCoherent = false;
};

/// The Vulkan objects of one job. Shaders work in device-local memory, which is
/// copied from and to the host's even where the two are the same, so that a
/// software driver takes the path that a discrete GPU does.
class Execution {
public:
  Execution(const Hardware &hardware, const vk::raii::Device &device,
            const job::Job &job, const ArenaLayout &plan)
      : hardware(hardware), device(device), job(job), plan(plan) {}

  void compile(SubgroupDemand subgroups) {
    createLayouts();
    createPipeline(subgroups);
  }

  std::vector<job::BufferSet> run() {
    staging = allocate(MemoryUse::Staging);
    arena = allocate(MemoryUse::Arena);
    createDescriptorSets();

    auto *mapped =
        static_cast<uint8_t *>(staging.memory.mapMemory(0, VK_WHOLE_SIZE));
    std::fill_n(mapped, plan.arenaSize, 0);
    std::vector<job::BufferSet> buffers = job.inputs;
    auto forEachBuffer = [&](auto visit) {
      for (size_t input = 0; input < buffers.size(); ++input)
        for (size_t slot = 0; slot < buffers[input].size(); ++slot)
          visit(buffers[input][slot], mapped + plan.ranges[input][slot].offset);
    };
    forEachBuffer([](job::Bytes &bytes, uint8_t *place) {
      std::copy(bytes.begin(), bytes.end(), place);
    });
    vk::MappedMemoryRange whole{.memory = *staging.memory,
                                .size = VK_WHOLE_SIZE};
    if (!staging.isCoherent)
      device.flushMappedMemoryRanges(whole);
    submitAndWait();
    if (!staging.isCoherent)
      device.invalidateMappedMemoryRanges(whole);
    forEachBuffer([](job::Bytes &bytes, uint8_t *place) {
      std::copy_n(place, bytes.size(), bytes.begin());
    });
    return buffers;
  }

private:
  void createLayouts() {
    std::vector<std::vector<vk::DescriptorSetLayoutBinding>> sets(
        plan.setCount);
    for (const ArenaLayout::Descriptor &descriptor : plan.descriptors)
      sets[descriptor.binding.set].push_back(
          {.binding = descriptor.binding.binding,
           .descriptorType = typeOf(descriptor.kind),
           .descriptorCount = 1,
           .stageFlags = vk::ShaderStageFlagBits::eCompute});
    for (const auto &bindings : sets) {
      setLayouts.push_back(device.createDescriptorSetLayout(
          {.bindingCount = sizeOf(bindings), .pBindings = bindings.data()}));
      setLayoutHandles.push_back(*setLayouts.back());
    }
    layout =
        device.createPipelineLayout({.setLayoutCount = sizeOf(setLayoutHandles),
                                     .pSetLayouts = setLayoutHandles.data()});
  }

  void createPipeline(SubgroupDemand subgroups) {
    vk::raii::ShaderModule shader = device.createShaderModule(
        {.codeSize = job.words.size() * sizeof(uint32_t),
         .pCode = job.words.data()});
    vk::SpecializationInfo specialization;
    specialization = VkSpecializationInfo{
        sizeOf(plan.specEntries), plan.specEntries.data(),
        plan.specData.size() * sizeof(uint64_t), plan.specData.data()};
    vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo size{
        .requiredSubgroupSize = subgroups.size};
    vk::PipelineShaderStageCreateInfo stage{
        .pNext = subgroups.size ? &size : nullptr,
        .stage = vk::ShaderStageFlagBits::eCompute,
        .module = *shader,
        .pName = job.entry.c_str(),
        .pSpecializationInfo = &specialization};
    if (subgroups.isFull)
      stage.flags =
          vk::PipelineShaderStageCreateFlagBits::eRequireFullSubgroups;
    pipeline = device.createComputePipeline(
        nullptr, {.stage = stage, .layout = *layout});
  }

  /// When one heap is full, the next best serves.
  Allocation allocate(MemoryUse use) {
    using Usage = vk::BufferUsageFlagBits;
    vk::BufferUsageFlags usage = Usage::eTransferSrc | Usage::eTransferDst;
    if (use == MemoryUse::Arena)
      usage |= Usage::eStorageBuffer | Usage::eUniformBuffer;
    Allocation allocation;
    allocation.buffer =
        device.createBuffer({.size = plan.arenaSize, .usage = usage});
    vk::MemoryRequirements requirements =
        allocation.buffer.getMemoryRequirements();
    vk::PhysicalDeviceMemoryProperties memory =
        hardware.handle.getMemoryProperties();
    for (uint32_t type :
         rankMemoryTypes(memory, requirements.memoryTypeBits, use)) {
      const vk::MemoryType &kind = memory.memoryTypes[type];
      if (requirements.size > memory.memoryHeaps[kind.heapIndex].size)
        continue;
      try {
        allocation.memory = device.allocateMemory(
            {.allocationSize = requirements.size, .memoryTypeIndex = type});
      } catch (const vk::OutOfDeviceMemoryError &) {
        continue;
      }
      allocation.isCoherent = !!(kind.propertyFlags & Memory::eHostCoherent);
      allocation.buffer.bindMemory(*allocation.memory, 0);
      return allocation;
    }
    throw vk::OutOfDeviceMemoryError("no heap has room for the job's buffers");
  }

  void createDescriptorSets() {
    if (plan.descriptors.empty())
      return;
    uint32_t inputs = sizeOf(job.inputs);
    std::vector<vk::DescriptorPoolSize> sizes;
    sizes.reserve(plan.descriptors.size());
    for (const ArenaLayout::Descriptor &descriptor : plan.descriptors)
      sizes.push_back({typeOf(descriptor.kind), inputs});
    descriptorPool = device.createDescriptorPool(
        {.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
         .maxSets = inputs * sizeOf(setLayouts),
         .poolSizeCount = sizeOf(sizes),
         .pPoolSizes = sizes.data()});
    for (const std::vector<ArenaLayout::Range> &ranges : plan.ranges) {
      descriptorSets.push_back(device.allocateDescriptorSets(
          {.descriptorPool = *descriptorPool,
           .descriptorSetCount = sizeOf(setLayoutHandles),
           .pSetLayouts = setLayoutHandles.data()}));
      for (const ArenaLayout::Descriptor &descriptor : plan.descriptors) {
        ArenaLayout::Range range = ranges[descriptor.slot];
        vk::DescriptorBufferInfo buffer{*arena.buffer, range.offset,
                                        range.size};
        vk::WriteDescriptorSet write{
            .dstSet = *descriptorSets.back()[descriptor.binding.set],
            .dstBinding = descriptor.binding.binding,
            .descriptorCount = 1,
            .descriptorType = typeOf(descriptor.kind),
            .pBufferInfo = &buffer};
        device.updateDescriptorSets(write, {});
      }
    }
  }

  void record(const vk::raii::CommandBuffer &commands) {
    auto barrier = [&](Stage from, Stage to, vk::AccessFlags readers) {
      vk::MemoryBarrier memory{.srcAccessMask = Access::eMemoryWrite,
                               .dstAccessMask = readers};
      commands.pipelineBarrier(from, to, {}, memory, {}, {});
    };
    vk::BufferCopy everything{.size = plan.arenaSize};
    vk::AccessFlags anyAccess = Access::eMemoryRead | Access::eMemoryWrite;

    commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    commands.copyBuffer(*staging.buffer, *arena.buffer, everything);
    barrier(Stage::eTransfer, Stage::eComputeShader, anyAccess);
    commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline);
    for (const std::vector<vk::raii::DescriptorSet> &sets : descriptorSets) {
      for (uint32_t set = 0; set < sets.size(); ++set)
        commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout,
                                    set, *sets[set], {});
      commands.dispatch(job.grid[0], job.grid[1], job.grid[2]);
    }
    // Without buffers, one run is like any other.
    if (descriptorSets.empty())
      commands.dispatch(job.grid[0], job.grid[1], job.grid[2]);
    barrier(Stage::eAllCommands, Stage::eTransfer, anyAccess);
    commands.copyBuffer(*arena.buffer, *staging.buffer, everything);
    barrier(Stage::eTransfer, Stage::eHost, Access::eHostRead);
    commands.end();
  }

  /// It waits without a limit: no call can take back work that hangs, so the
  /// time-out is for whoever can kill this process.
  void submitAndWait() {
    vk::raii::CommandPool pool =
        device.createCommandPool({.queueFamilyIndex = hardware.queueFamily});
    std::vector<vk::raii::CommandBuffer> commands =
        device.allocateCommandBuffers(
            {.commandPool = *pool, .commandBufferCount = 1});
    record(commands.front());
    vk::raii::Queue queue = device.getQueue(hardware.queueFamily, 0);
    queue.submit(vk::SubmitInfo{.commandBufferCount = 1,
                                .pCommandBuffers = &*commands.front()});
    queue.waitIdle();
  }

  const Hardware &hardware;
  const vk::raii::Device &device;
  const job::Job &job;
  const ArenaLayout &plan;

  std::vector<vk::raii::DescriptorSetLayout> setLayouts;
  std::vector<vk::DescriptorSetLayout> setLayoutHandles;
  vk::raii::PipelineLayout layout = nullptr;
  vk::raii::Pipeline pipeline = nullptr;
  Allocation staging;
  Allocation arena;
  vk::raii::DescriptorPool descriptorPool = nullptr;
  /// By input set and descriptor set.
  std::vector<std::vector<vk::raii::DescriptorSet>> descriptorSets;
};

VKAPI_ATTR VkBool32 VKAPI_CALL recordComplaint(
    VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
    VkDebugUtilsMessageTypeFlagsEXT /*type*/,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *complaint) {
  std::fprintf(stderr, "%s\n", data->pMessage);
  *static_cast<std::string *>(complaint) = data->pMessage;
  return VK_FALSE;
}

class VulkanInstance final : public Vulkan {
public:
  explicit VulkanInstance(bool validate) {
    vk::ApplicationInfo application{.pApplicationName = "phifuzz",
                                    .apiVersion = VK_API_VERSION_1_3};
    const char *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    instance =
        context.createInstance({.pApplicationInfo = &application,
                                .enabledLayerCount = validate ? 1U : 0U,
                                .ppEnabledLayerNames = &validationLayer,
                                .enabledExtensionCount = validate ? 1U : 0U,
                                .ppEnabledExtensionNames = &extension});
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    // Releases of Vulkan-Hpp differ in whether its parameters have C's types.
    using Callback =
        decltype(vk::DebugUtilsMessengerCreateInfoEXT::pfnUserCallback);
    if (validate)
      messenger = instance.createDebugUtilsMessengerEXT(
          {.messageSeverity = Severity::eWarning | Severity::eError,
           .messageType = vk::DebugUtilsMessageTypeFlagBitsEXT::eValidation,
           .pfnUserCallback = reinterpret_cast<Callback>(recordComplaint),
           .pUserData = &complaint});
    bool mayRotate = !validate || layerVersion() >= firstLayerWithRotate;
    for (const auto &handle : instance.enumeratePhysicalDevices())
      if (std::optional<Hardware> usable = inspect(handle, mayRotate)) {
        usable->findAbilities();
        job::Device found = describe(*usable);
        // Two drivers of one GPU may give it the same UUID.
        for (const job::Device &earlier : descriptions)
          if (earlier.uuid == found.uuid && earlier.driver != found.driver)
            found.uuid += '+';
        descriptions.push_back(std::move(found));
        hardware.push_back(std::move(*usable));
      }
  }

  const std::vector<job::Device> &devices() const override {
    return descriptions;
  }

  void open(size_t index) override {
    opened = index;
    device = createDevice(hardware[opened]);
  }

  Result run(const job::Job &job) override {
    job::Needs needs = job::findNeeds(job.words);
    for (const std::string &why :
         {whyMalformed(job, needs),
          job::whyUnsupported(needs, descriptions[opened])})
      if (!why.empty())
        return {Result::Unsupported, why};
    const Abilities &abilities = hardware[opened].abilities;
    if (std::string why = abilities.whyUnsupported(needs, job.entry);
        !why.empty())
      return {Result::Unsupported, why};
    const VkPhysicalDeviceLimits &limits = hardware[opened].properties.limits;
    ArenaLayout plan = makePlan(job, needs, limits);
    if (std::string limit = exceededLimit(job, needs, plan, limits);
        !limit.empty())
      return {Result::Unsupported, "the job exceeds its " + limit};

    Result result;
    std::string failure = "it fails to compile a valid shader: ";
    try {
      Execution execution(hardware[opened], device, job, plan);
      execution.compile(demandFor(needs, job.entry, abilities));
      failure = "it fails to run a valid shader: ";
      result.outputs = execution.run();
    } catch (const vk::DeviceLostError &) {
      return {Result::Crashed, "the device was lost"};
    } catch (const vk::SystemError &error) {
      result = isShortage(error)
                   ? Result{Result::Unsupported, error.what()}
                   : Result{Result::Crashed, failure + error.code().message()};
    }
    if (!complaint.empty())
      return {Result::Crashed, job::validationPrefix + complaint};
    return result;
  }

private:
  uint32_t layerVersion() const {
    for (const auto &layer : context.enumerateInstanceLayerProperties())
      if (std::string_view(layer.layerName.data()) == validationLayer)
        return layer.specVersion;
    return 0;
  }

  std::string complaint;
  vk::raii::Context context;
  vk::raii::Instance instance = nullptr;
  vk::raii::DebugUtilsMessengerEXT messenger = nullptr;
  std::vector<Hardware> hardware;
  std::vector<job::Device> descriptions;
  size_t opened = 0;
  vk::raii::Device device = nullptr;
};

} // namespace

std::unique_ptr<Vulkan> Vulkan::create(bool validate) {
  return std::make_unique<VulkanInstance>(validate);
}

} // namespace phifuzz::runner
