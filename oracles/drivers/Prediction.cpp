#include "oracles/drivers/Prediction.h"

#include "oracles/machine/Machine.h"
#include "runner/bundle/Allowed.h"
#include "runner/job/Needs.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using llvm::ArrayRef;

namespace phifuzz {
namespace {

using bundle::Allowed;
using bundle::Launch;
using machine::State;
using machine::Type;
using machine::Value;

/// Every size that Vulkan allows a device with subgroup operations of any use.
constexpr uint32_t subgroupSizes[] = {4, 8, 16, 32, 64, 128};

/// Far more than a run needs that has finished beside its source.
constexpr uint64_t fuel = 50'000'000;

constexpr Type byte = Type::integer(8);

bool isAt(const machine::Binding &binding, job::Binding place) {
  return binding.set == place.set && binding.binding == place.binding;
}

/// What one dispatch may leave in its buffers, if it finishes.
std::optional<std::vector<Allowed>> dispatch(const job::Job &job,
                                             const job::BufferSet &buffers,
                                             const machine::Kernel &kernel,
                                             machine::Machine &machine) {
  machine::Memory &memory = machine.memory();
  std::vector<uint64_t> pointers;
  for (auto [place, bytes] : llvm::zip(job.bindings, buffers)) {
    uint64_t pointer = pointers.emplace_back(memory.allocate(bytes.size()));
    if (pointer == 0)
      return std::nullopt;
    memory.storeAll(pointer, byte,
                    llvm::to_vector(llvm::map_range(bytes, Value::of)));
    for (const machine::Binding &binding : kernel.bindings)
      if (isAt(binding, place))
        machine.bind(binding.global, pointer);
  }
  if (!machine.launch(kernel.entry, job.grid, kernel.workgroupSize).finished())
    return std::nullopt;

  std::vector<Allowed> allowed;
  for (auto [place, bytes, pointer] :
       llvm::zip(job.bindings, buffers, pointers)) {
    Type type = elementTypeAt(kernel, place);
    std::vector<Value> values(bytes.size() / type.bytes());
    memory.loadAll(pointer, type, values);
    openSpecialFloats(values, type);
    allowed.push_back(allowedFor(values, type));
  }
  return allowed;
}

Launch predictWith(uint32_t subgroupSize, const job::Job &job,
                   const machine::Kernel &kernel) {
  machine::Machine machine(kernel.program);
  Launch launch{.subgroupSizes = {subgroupSize}, .job = job};
  launch.job.inputs.clear();
  for (const job::BufferSet &buffers : job.inputs) {
    machine.reset({.fuel = fuel,
                   .subgroupSize = subgroupSize,
                   .driverFloats = true,
                   .benignRaces = true});
    if (auto allowed = dispatch(job, buffers, kernel, machine)) {
      launch.job.inputs.push_back(buffers);
      launch.allowed.push_back(std::move(*allowed));
    }
  }
  return launch;
}

} // namespace

Allowed allowedFor(ArrayRef<Value> values, Type type) {
  Allowed allowed{.size = static_cast<uint8_t>(type.bytes())};
  if (type.isFloat())
    allowed.kind = type.kind == Type::BFloat ? Allowed::BFloat : Allowed::Float;
  auto append = [&](job::Bytes &bytes, uint64_t bits) {
    for (unsigned i = 0; i < allowed.size; ++i)
      bytes.push_back(bits >> 8 * i);
  };
  for (const Value &value : values) {
    uint64_t open = value.unknown() | ~type.mask();
    // A float is a number within its bound, or else it is anything.
    if (type.isFloat())
      open = value.state > State::Inexact ? ~uint64_t{0} : 0;
    append(allowed.values, value.bits);
    append(allowed.open, open);
    allowed.errors.push_back(bundle::packError(value.error()));
  }
  auto dropIfZero = [](auto &numbers) {
    if (llvm::all_of(numbers, std::logical_not()))
      numbers.clear();
  };
  dropIfZero(allowed.open);
  dropIfZero(allowed.errors);
  return allowed;
}

void openSpecialFloats(llvm::MutableArrayRef<Value> values, Type type) {
  if (!type.isFloat())
    return;
  for (Value &value : values) {
    double number = machine::toDouble(value.bits, type);
    if (!std::isfinite(number))
      value = Value::undecided(type, machine::Cause::FloatFreedom);
    else if (value.isKnown() && number == 0)
      value =
          Value::inexact(value.bits, std::numeric_limits<double>::denorm_min());
  }
}

Type elementTypeAt(const machine::Kernel &kernel, job::Binding place) {
  for (const machine::Binding &binding : kernel.bindings)
    if (isAt(binding, place))
      return binding.element;
  return byte;
}

std::vector<Launch> predict(const job::Job &job,
                            const machine::Kernel &kernel) {
  bool sizeMatters = job::findNeeds(job.words).usesSubgroups;
  std::vector<Launch> launches;
  for (uint32_t size : subgroupSizes) {
    if (sizeMatters && !job::fillsSubgroups(kernel.workgroupSize, size))
      break;
    Launch launch = predictWith(size, job, kernel);
    auto same = llvm::find_if(launches, [&](const Launch &other) {
      return other.job == launch.job && other.allowed == launch.allowed;
    });
    if (!sizeMatters)
      launch.subgroupSizes.clear();
    if (same != launches.end())
      same->subgroupSizes.push_back(size);
    else if (!launch.allowed.empty())
      launches.push_back(std::move(launch));
    if (!sizeMatters)
      break;
  }
  return launches;
}

} // namespace phifuzz
