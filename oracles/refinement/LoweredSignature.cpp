#include "oracles/refinement/LoweredSignature.h"

#include "oracles/machine/Lack.h"
#include "oracles/reference/Convention.h"
#include "oracles/refinement/Obstacle.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using llvm::ArrayRef;
using phifuzz::machine::Type;
using phifuzz::machine::Value;
using phifuzz::reference::Convention;

namespace phifuzz::refinement {

static std::optional<Convention> conventionOf(ArrayRef<Port> ports,
                                              ArrayRef<Type> lowered) {
  llvm::SmallVector<reference::Types> values;
  for (const Port &port : ports) {
    reference::Types &types = values.emplace_back(
        port.registers(), port.inMemory() ? Type{Type::Index} : port.scalar);
    if (port.inMemory())
      types.front() = Type::pointer();
  }
  return Convention::match(values, lowered);
}

llvm::Expected<LoweredSignature>
LoweredSignature::match(const Signature &source, mlir::Operation *function,
                        reference::Decoder &decoder, bool mayBeNarrow) {
  auto typed = llvm::cast<mlir::FunctionOpInterface>(function);
  std::optional<Convention> arguments =
      conventionOf(source.arguments, decoder.typesOf(typed.getArgumentTypes()));
  std::optional<Convention> results =
      conventionOf(source.results, decoder.typesOf(typed.getResultTypes()));
  if (decoder.failed())
    return decoder.finish();
  if (!arguments || !results)
    return llvm::createStringError(changedSignature);

  LoweredSignature lowered;
  lowered.whole = source;
  lowered.indexWidth = std::max(arguments->indexWidth, results->indexWidth);
  lowered.argumentOrigins = arguments->origins;
  lowered.resultOrigins = results->origins;
  for (Port &port :
       llvm::concat<Port>(lowered.whole.arguments, lowered.whole.results)) {
    if (port.kind == Port::Binding)
      return llvm::createStringError(changedSignature);
    if (port.inMemory() && !reference::hasLlvmLayout(port.scalar, port.lanes))
      return llvm::make_error<machine::Lack>(
          "buffers of vectors that LLVM pads or packs");
    if (port.scalar.kind != Type::Index)
      continue;
    if (lowered.indexWidth == 0 && mayBeNarrow)
      return llvm::make_error<machine::Lack>(
          "bare pointers to an index of unknown width");
    if (lowered.indexWidth != 0)
      port.scalar.width = lowered.indexWidth;
  }
  return lowered;
}

LoweredSignature::Values
LoweredSignature::argumentsFrom(ArrayRef<Value> registers) const {
  Values scalars;
  for (unsigned origin : argumentOrigins)
    scalars.push_back(registers[origin]);
  return scalars;
}

LoweredSignature::Values
LoweredSignature::resultsFrom(ArrayRef<Value> returned) const {
  Values registers;
  for (const Port &port : whole.results) {
    if (!port.inMemory()) {
      registers.append(port.registers(), Value::poison());
      continue;
    }
    // A bare pointer leaves the rest to the type.
    Port::Layout layout = port.layoutFor(port.shape);
    registers.append({Value::poison(), Value::of(layout.offset)});
    for (int64_t number :
         llvm::concat<const int64_t>(port.shape, layout.strides))
      registers.push_back(Value::of(number));
  }
  for (auto [origin, value] : llvm::zip(resultOrigins, returned))
    registers[origin] = value;
  return registers;
}

} // namespace phifuzz::refinement
