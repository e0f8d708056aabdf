#include "harness/iree/Settings.h"

#include "core/Errors.h"
#include "generators/Choices.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::iree {

struct Settings::Device {
  /// As `--target` has it.
  StringRef target;
  /// The last tells it from the others, and is its feature.
  std::vector<StringRef> flags;
  unsigned weight;
  /// The element types that it has besides those of all.
  StringRef elements;
};

namespace {

constexpr StringRef vulkan = "iree-hal-target-device=vulkan",
                    hip = "iree-hal-target-device=hip",
                    local = "iree-hal-target-device=local",
                    cpu = "iree-hal-local-target-device-backends=llvm-cpu";
constexpr StringRef ofAll = "i32 i32 i32 f32 f32 f32 i8 i8 i16 i1",
                    ofGpus = "f16 f16 i64", ofMost = "f16 f16 f16 bf16 i64";

const std::vector<Settings::Device> &allDevices() {
  static const std::vector<Settings::Device> devices = {
      {"vulkan", {vulkan}, 30, "i8"},
      {"vulkan", {vulkan, "iree-vulkan-target=rdna3"}, 7, ofGpus},
      {"vulkan", {vulkan, "iree-vulkan-target=ampere"}, 6, ofGpus},
      {"vulkan", {vulkan, "iree-vulkan-target=adreno"}, 5, "f16"},
      {"vulkan", {vulkan, "iree-vulkan-target=valhall"}, 5, "f16"},
      {"llvm", {local, cpu, "iree-llvmcpu-target-cpu=generic"}, 7, ofMost},
      {"llvm", {local, cpu, "iree-llvmcpu-target-cpu=host"}, 8, ofMost},
      {"nvvm",
       {"iree-hal-target-device=cuda", "iree-cuda-target=sm_80"},
       14,
       ofMost},
      {"rocdl", {hip, "iree-rocm-target=gfx942"}, 12, ofMost},
      {"rocdl", {hip, "iree-rocm-target=gfx1100"}, 6, ofMost}};
  return devices;
}

/// Flags that keep what a program means, and how many cases in 100 get each.
constexpr std::pair<StringRef, unsigned> optimizations[] = {
    {"iree-opt-level=O2", 12},
    {"iree-opt-level=O3", 22},
    {"iree-opt-data-tiling", 10},
    {"iree-opt-const-eval=false", 5},
    {"iree-opt-generalize-matmul", 5},
    {"iree-opt-outer-dim-concat", 5},
    {"iree-opt-aggressively-propagate-transposes", 5},
    {"iree-dispatch-creation-enable-aggressive-fusion", 8},
    {"iree-dispatch-creation-enable-split-reduction", 4},
    {"iree-dispatch-creation-enable-fuse-padding-into-linalg-consumer-ops", 4}};

PassStep stepFor(const Settings::Device &device) {
  return {.name = wholeCompiler.str(),
          .options = {device.flags.begin(), device.flags.end()}};
}

std::string featureOf(StringRef flag) {
  return (wholeCompiler + "/" + flag).str();
}

} // namespace

Settings::Settings(const Compiler &compiler, llvm::ArrayRef<std::string> flags)
    : compiler(compiler) {
  static const Device ofUser = {"", {}, 1, ""};
  Order given = {.flags = flags.vec()};
  if (!given.flag("iree-hal-target-device").empty() ||
      !given.flag("iree-hal-target-backends").empty()) {
    devices = {&ofUser};
    return;
  }
  // A build may lack a back end.
  for (const Device &device : allDevices())
    if (compiler.hasFlag(device.flags.back().split('=').first))
      devices.push_back(&device);
}

llvm::Error Settings::keepTargets(llvm::ArrayRef<std::string> names) {
  for (const std::string &name : names)
    if (llvm::none_of(devices, [&](const Device *device) {
          return device->target == name;
        }))
      return badInput("this IREE has no target '" + name +
                      "' to draw; there are vulkan, llvm, nvvm and rocdl, "
                      "unless --compiler-flag names a device");
  llvm::erase_if(devices, [&](const Device *device) {
    return !llvm::is_contained(names, device->target);
  });
  return llvm::Error::success();
}

Setting Settings::draw(Choices &choices) const {
  std::vector<const Device *> urn;
  for (const Device *device : devices)
    urn.insert(urn.end(), device->weight, device);
  const Device *device = choices.pick(urn);
  for (unsigned tries = 0; tries < 4 && !device->flags.empty() &&
                           !choices.takeCommon(featureOf(device->flags.back()));
       ++tries)
    device = choices.pick(urn);

  Setting setting = {stepFor(*device)};
  for (StringRef names : {ofAll, device->elements})
    for (StringRef name : llvm::split(names, ' '))
      if (!name.empty())
        setting.elements.push_back(name);
  StringRef previous;
  for (auto [flag, percent] : optimizations)
    if (StringRef name = flag.split('=').first;
        choices.percent(percent) && name != previous &&
        compiler.hasFlag(name) && choices.takeCommon(featureOf(flag))) {
      setting.step.options.push_back(flag.str());
      previous = name;
    }
  return setting;
}

Pipeline Settings::usual() const {
  Pipeline steps;
  for (auto [i, device] : llvm::enumerate(devices))
    if (i == 0 || devices[i - 1]->target != device->target)
      steps.push_back(stepFor(*device));
  return steps;
}

} // namespace phifuzz::iree
