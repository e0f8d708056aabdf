#include "harness/iree/machine/Shaders.h"

#include "oracles/reference/Reference.h"
#include "oracles/spirv/Decoder.h"
#include "runner/job/Needs.h"

#include "mlir/IR/SymbolTable.h"

namespace phifuzz::iree {

using machine::Ending;
using machine::Memory;
using machine::TypedValue;

llvm::Expected<uint32_t> Shaders::add(mlir::Operation *function,
                                      unsigned subgroupSize, size_t bindings) {
  std::string name = mlir::SymbolTable::getSymbolName(function).str();
  const Binary *binary = llvm::find_if(binaries, [&](const Binary &each) {
    return job::findNeeds(each.words).entries.contains(name);
  });
  std::vector<mlir::Operation *> origins;
  llvm::Expected<machine::Kernel> kernel =
      binary == binaries.end() ? reference::decodeSpirvKernel(
                                     function->getParentOp(), name, {}, origins)
                               : spirv::decodeKernel(binary->words, name, {});
  if (!kernel)
    return kernel.takeError();
  Shader &shader =
      shaders.emplace_back(std::move(*kernel), subgroupSize, bindings);
  shader.machine.emplace(shader.kernel.program);
  return shaders.size() - 1;
}

namespace {

/// Bytes of the host's, and their copy.
struct Range {
  uint64_t begin, end, copy = 0;
};

/// Bindings that overlap are one piece of memory.
std::vector<Range> joined(std::vector<Range> ranges) {
  std::ranges::sort(ranges, {}, &Range::begin);
  std::vector<Range> pieces;
  for (const Range &range : ranges)
    if (!pieces.empty() && range.begin < pieces.back().end)
      pieces.back().end = std::max(pieces.back().end, range.end);
    else
      pieces.push_back(range);
  return pieces;
}

} // namespace

Ending Shaders::dispatch(machine::Machine &host, uint32_t number,
                         machine::Dim3 grid, machine::Dim3 /*block*/,
                         llvm::ArrayRef<TypedValue> arguments) {
  auto &[kernel, subgroupSize, bindings, device] = shaders[number];
  if (llvm::is_contained(grid, 0))
    return {};
  std::vector<Range> ranges;
  for (size_t i = 0; i < bindings; ++i) {
    machine::Value pointer = arguments[i].value,
                   length = arguments[bindings + i].value;
    uint64_t bytes = llvm::alignTo(length.bits, bindsExactly ? 1 : 4);
    if (!pointer.isKnown() || !length.isKnown() ||
        !host.memory().contains(pointer.bits, bytes))
      return {Ending::Undefined, "a binding beyond its buffer"};
    ranges.push_back({pointer.bits, pointer.bits + bytes});
  }

  machine::RunOptions options = host.options();
  options.subgroupSize = subgroupSize;
  device->reset(options);
  Memory &memory = device->memory();
  constexpr Ending full = {Ending::OutOfFuel, machine::outOfMemory};
  std::vector<Range> pieces = joined(ranges);
  for (Range &piece : pieces) {
    piece.copy = memory.allocate(piece.end - piece.begin);
    if (piece.copy == 0)
      return full;
    memory.copy(piece.copy, host.memory(), piece.begin,
                piece.end - piece.begin);
  }
  llvm::ArrayRef<TypedValue> constants = arguments.drop_front(2 * bindings);
  uint64_t pushed = memory.allocate(4 * constants.size());
  if (pushed == 0)
    return full;
  for (auto [i, constant] : llvm::enumerate(constants))
    memory.store(pushed + 4 * i, machine::Type::integer(32), constant.value);
  for (const machine::Binding &binding : kernel.bindings) {
    if (binding.binding >= bindings) {
      device->bind(binding.global,
                   binding.binding == machine::pushConstants ? pushed : 0);
      continue;
    }
    uint64_t begin = ranges[binding.binding].begin;
    const Range &piece =
        *--std::ranges::upper_bound(pieces, begin, {}, &Range::begin);
    device->bind(binding.global, piece.copy + (begin - piece.begin));
  }

  Ending ending = device->launch(kernel.entry, grid, kernel.workgroupSize);
  host.options().fuel = device->options().fuel;
  for (const Range &piece : pieces)
    host.memory().copy(piece.begin, memory, piece.copy,
                       piece.end - piece.begin);
  return ending;
}

} // namespace phifuzz::iree
