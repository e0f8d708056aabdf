#include "oracles/spirv/Variable.h"

namespace phifuzz::spirv {
namespace {

using machine::Builtin;
using machine::Space;
using machine::Type;
using spv::StorageClass;

constexpr std::pair<spv::BuiltIn, Builtin> builtins[] = {
    {spv::BuiltIn::WorkgroupId, Builtin::WorkgroupId},
    {spv::BuiltIn::NumWorkgroups, Builtin::NumWorkgroups},
    {spv::BuiltIn::LocalInvocationId, Builtin::LocalId},
    {spv::BuiltIn::WorkgroupSize, Builtin::WorkgroupSize},
    {spv::BuiltIn::GlobalInvocationId, Builtin::GlobalId},
    {spv::BuiltIn::LocalInvocationIndex, Builtin::LocalIndex},
    {spv::BuiltIn::SubgroupId, Builtin::SubgroupId},
    {spv::BuiltIn::NumSubgroups, Builtin::NumSubgroups},
    {spv::BuiltIn::SubgroupSize, Builtin::SubgroupSize},
    {spv::BuiltIn::SubgroupLocalInvocationId, Builtin::LaneId},
};

std::optional<Builtin> findBuiltin(spv::BuiltIn wanted) {
  for (auto [name, builtin] : builtins)
    if (name == wanted)
      return builtin;
  return std::nullopt;
}

} // namespace

bool Variable::isBuffer() const {
  if (storage == StorageClass::PushConstant)
    return true;
  return binding && (storage == StorageClass::StorageBuffer ||
                     storage == StorageClass::Uniform ||
                     storage == StorageClass::CrossWorkgroup);
}

bool Variable::isSupported() const {
  if (!shape)
    return false;
  if (builtin)
    return findBuiltin(*builtin) && shape->lanes <= 3 && !isBuffer();
  if (!initializer.empty() &&
      (!shape->isValue() || initializer.size() != shape->lanes))
    return false;
  return isBuffer() || storage == StorageClass::Private ||
         storage == StorageClass::Workgroup;
}

machine::Global Variable::makeGlobal() const {
  if (isBuffer())
    return {};
  machine::Global global{.space = storage == StorageClass::Workgroup
                                      ? Space::Workgroup
                                      : Space::Private,
                         .bytes = shape->bytes};
  llvm::ArrayRef<machine::Value> values = initializer;
  if (!builtin && !values.empty())
    shape->forEachLane([&](Type type, uint64_t offset) {
      global.initializers.push_back({offset, type, values.consume_front()});
    });
  return global;
}

machine::Binding Variable::makeBinding(machine::GlobalId global) const {
  return {.set = set,
          .binding = binding.value_or(machine::pushConstants),
          .global = global,
          .element = shape->scalar,
          .bytes = shape->bytes,
          .runtimeStride = shape->kind == TypeLayout::Array ? 0 : shape->stride,
          .isUniform = storage == StorageClass::Uniform && !isBufferBlock};
}

Reg Variable::emitAddress(machine::Builder &builder,
                          machine::GlobalId global) const {
  Reg address = builder.addressOf(global);
  unsigned dimension = 0;
  if (builtin)
    shape->forEachLane([&](Type type, uint64_t offset) {
      Reg value = builder.builtin(*findBuiltin(*builtin), dimension++, type);
      builder.store(value, builder.offset(address, offset));
    });
  return address;
}

Regs bindArgument(machine::Builder &builder, machine::Kernel &kernel,
                  const Variable &buffer, bool isPointer) {
  machine::GlobalId global = kernel.program.addGlobal(buffer.makeGlobal());
  kernel.bindings.push_back(buffer.makeBinding(global));
  Reg address = builder.addressOf(global);
  if (isPointer)
    return {address};
  Regs lanes;
  buffer.shape->forEachLane([&](Type lane, uint64_t offset) {
    lanes.push_back(builder.load(lane, builder.offset(address, offset)));
  });
  return lanes;
}

void addUnusedBinding(machine::Kernel &kernel, const Variable &variable) {
  if (!variable.binding || !variable.isBuffer() || !variable.isSupported())
    return;
  auto isSamePlace = [&](const machine::Binding &other) {
    return other.set == variable.set && other.binding == *variable.binding;
  };
  if (llvm::none_of(kernel.bindings, isSamePlace))
    kernel.bindings.push_back(
        variable.makeBinding(kernel.program.addGlobal(variable.makeGlobal())));
}

} // namespace phifuzz::spirv
