// Calls of functions without a body. A compiler must be right whatever such a
// function does, so it is taken to read all of each memref or tensor that it
// gets, and unless it prints, to overwrite the memrefs.

#include "oracles/reference/Shared.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace phifuzz::reference {

static bool isMemory(Type type) {
  return isa<BaseMemRefType, TensorType>(type);
}

/// Whether a compiler must keep the shape and the contents of an argument.
static bool isPassedAsItIs(Operation *function, unsigned number, Type type) {
  auto declared = dyn_cast_or_null<FunctionOpInterface>(function);
  if (!declared || number >= declared.getNumArguments())
    return false;
  auto access =
      declared.getArgAttrOfType<StringAttr>(number, "bufferization.access");
  if (access && !access.getValue().starts_with("read"))
    return false;
  // Normalizing a static layout changes the shape.
  auto memref = dyn_cast<MemRefType>(type);
  return !memref || memref.getLayout().isIdentity() ||
         ShapedType::isDynamic(memref.getStridesAndOffset().second);
}

static bool overwrites(Operation *function, StringRef name, unsigned number,
                       Type type) {
  // An attribute may promise that it does not.
  return isa<MemRefType>(type) && !name.starts_with("print") &&
         cast<FunctionOpInterface>(function).getArgAttrs(number).empty();
}

Regs callExternal(Decoder &d, Operation *function, StringRef name,
                  ValueRange arguments, TypeRange results) {
  Regs scalars;
  SmallVector<std::pair<MemRef, bool>> views;
  for (auto [number, argument] : llvm::enumerate(arguments)) {
    if (!isMemory(argument.getType())) {
      llvm::append_range(scalars, d.regs(argument));
      continue;
    }
    Type type = argument.getType();
    if (!isPassedAsItIs(function, number, type)) {
      d.unsupported("this kind of argument of an external function");
      continue;
    }
    MemRef view = viewOfAnyRank(d, argument);
    scalars.append(view.sizes);
    views.emplace_back(view, overwrites(function, name, number, type));
  }
  Types resultTypes = d.typesOf(results);
  auto isPointer = [](machine::Type t) { return t.kind == t.Pointer; };
  if (llvm::any_of(scalars, [&](Reg reg) { return isPointer(reg.type); }) ||
      llvm::any_of(resultTypes, isPointer))
    d.unsupported("external functions that take pointers or return memory");

  Builder &b = d.builder();
  Regs returned = b.callExternal(name, scalars, resultTypes);
  for (const auto &[view, isWritten] : views)
    d.forEachIndex(view.sizes, [&](ArrayRef<Reg> indices) {
      Regs written =
          b.callExternal((name + ".element").str(), d.load(view, indices),
                         isWritten ? d.typesOf(view.element) : Types());
      d.store(written, view, indices);
    });
  return returned;
}

} // namespace phifuzz::reference
