// The ops by which a dispatch reaches its buffers, constants and ids.

#include "harness/iree/machine/Semantics.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace phifuzz::iree {
namespace {

using machine::Builtin;

void decodeAsUsual(Decoder &d, Operation *op) {
  reference::allRules().ops.at(op->getName().getStringRef())(d, op);
}

/// The slice of a bound tensor, with the rank of `part`. The op's operands from
/// segment `first` on are that tensor, its extents, offsets, sizes and strides.
MemRef boundSlice(Decoder &d, Operation *op, unsigned first, Type part) {
  Value bound = segment(op, first).front();
  auto statics = [&](StringRef name) {
    return op->getAttrOfType<DenseI64ArrayAttr>(name).asArrayRef();
  };
  MemRef view =
      rowsAt(d, d.reg(bound), bound.getType(), segment(op, first + 1));
  ArrayRef<int64_t> sizes = statics("static_sizes");
  if (sizes.size() != view.rank())
    return view;
  view = partOf(d, view,
                d.mixed(statics("static_offsets"), segment(op, first + 2)),
                d.mixed(sizes, segment(op, first + 3)),
                d.mixed(statics("static_strides"), segment(op, first + 4)));
  ArrayRef<int64_t> kept = cast<ShapedType>(part).getShape();
  for (size_t i = sizes.size(); i-- > 0;) {
    if (view.rank() == cast<ShapedType>(part).getRank() || sizes[i] != 1 ||
        (!kept.empty() && kept.back() == 1)) {
      kept = kept.drop_back(!kept.empty());
      continue;
    }
    view.sizes.erase(view.sizes.begin() + i);
    view.strides.erase(view.strides.begin() + i);
  }
  return view;
}

/// The type of a memref states the offset of the binding, unless that is 0.
void subspan(Decoder &d, Operation *op, const Arguments &arguments) {
  size_t binding = numberAt(op, "binding");
  if (binding >= arguments.pointers.size())
    return d.unsupported(op);
  Reg start = arguments.pointers[binding],
      bytes = segment(op, 0).empty() ? d.index(0) : d.reg(op->getOperand(0));
  auto type = dyn_cast<MemRefType>(op->getResult(0).getType());
  if (!type)
    return d.define(op, advance(d, start, bytes));
  MemRef view = rowsAt(d, start, type, segment(op, 1));
  auto [strides, offset] = type.getStridesAndOffset();
  for (auto [reg, stride] : llvm::zip(view.strides, strides))
    if (!ShapedType::isDynamic(stride))
      reg = d.index(stride);
  if (offset == 0)
    view.base = advance(d, start, bytes);
  else
    view.offset =
        d.builder().emit(Op::DivU, {bytes, d.index(d.bytesOf(view.element))});
  d.define(op->getResult(0), view);
}

/// The trip that is this workgroup's.
void runOwnTrip(Decoder &d, scf::ForallOp loop) {
  reference::Builder &b = d.builder();
  Reg rest = b.builtin(Builtin::WorkgroupId, 0, d.indexType());
  Regs counters =
           d.mixed(loop.getStaticLowerBound(), loop.getDynamicLowerBound()),
       steps = d.mixed(loop.getStaticStep(), loop.getDynamicStep());
  for (auto [counter, step, trips] :
       llvm::zip(counters, steps, tripsOf(d, loop))) {
    counter = b.add(counter, b.mul(b.emit(Op::RemU, {rest, trips}), step));
    rest = b.emit(Op::DivU, {rest, trips});
  }
  d.inlineBody(*loop.getBody(), counters);
}

/// Workgroup memory has a fixed size on the machine, which IREE may give it
/// only in a later pass.
void allocate(Decoder &d, Operation *op) {
  constexpr uint64_t ample = 1 << 16;
  auto type = cast<MemRefType>(op->getResult(0).getType());
  if (type.hasStaticShape() ||
      !gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type))
    return decodeAsUsual(d, op);
  machine::GlobalId memory =
      d.program.addGlobal({.space = machine::Space::Workgroup, .bytes = ample});
  d.define(op->getResult(0),
           rowsAt(d, d.builder().addressOf(memory), type, op->getOperands()));
}

void castToBuffer(Decoder &d, Operation *op) {
  MemRef view = d.memref(op->getOperand(0));
  if (op->hasAttr("resetOffset"))
    view.base =
        d.builder().element(view.base, std::exchange(view.offset, d.index(0)),
                            d.index(d.bytesOf(view.element)));
  d.define(op->getResult(0), view);
}

/// The pointer that this is an offset from, also through a memref's descriptor.
Value originOf(Value pointer) {
  if (auto element = pointer.getDefiningOp<LLVM::GEPOp>())
    return originOf(element.getBase());
  auto member = pointer.getDefiningOp<LLVM::ExtractValueOp>();
  Value record = member ? member.getContainer() : nullptr;
  while (auto insert =
             record ? record.getDefiningOp<LLVM::InsertValueOp>() : nullptr) {
    if (insert.getPosition() == member.getPosition())
      return originOf(insert.getValue());
    record = insert.getContainer();
  }
  return pointer;
}

/// Through a buffer resource of AMD's, a load beyond its bytes gives zero and a
/// store there does nothing.
void accessBuffer(Decoder &d, Operation *op) {
  constexpr unsigned bufferSpace = 7;
  Value pointer = op->getOperands().back();
  if (cast<LLVM::LLVMPointerType>(pointer.getType()).getAddressSpace() !=
      bufferSpace)
    return decodeAsUsual(d, op);
  Value origin = originOf(pointer);
  Operation *resource = origin.getDefiningOp();
  if (!isNamed(resource, "rocdl.make.buffer.rsrc"))
    return d.unsupported("a buffer resource that is passed around");
  reference::Builder &b = d.builder();
  constexpr machine::Type wide = machine::Type::integer(64);
  Reg limit = b.convert(Op::ResizeU, d.reg(resource->getOperand(2)), wide);
  Reg start =
      b.emit(Op::Sub, {d.reg(pointer).as(wide), d.reg(origin).as(wide)});
  bool loads = op->getNumResults() == 1;
  Regs lanes;
  int64_t offset = 0;
  for (auto [i, type] : llvm::enumerate(d.typesOf(
           (loads ? op->getResult(0) : op->getOperand(0)).getType()))) {
    Reg at = b.offset(d.reg(pointer), offset);
    Reg isInside =
        b.emit(Op::LtU, {b.add(start, b.constant(wide, offset)), limit});
    if (loads)
      lanes.append(b.ifElse(
          isInside, [&] { return Regs{b.load(type, at)}; },
          [&] { return Regs{b.constant(type, 0)}; }));
    else
      b.ifThen(isInside, [&] { b.store(d.regs(op->getOperand(0))[i], at); });
    offset += type.bytes();
  }
  d.define(op, lanes);
}

/// Shared memory of no stated size has what the export asks for.
void addressOf(Decoder &d, Operation *op, uint64_t sharedBytes) {
  auto global = dyn_cast_or_null<LLVM::GlobalOp>(
      d.lookUp(op, cast<LLVM::AddressOfOp>(op).getGlobalNameAttr()));
  auto array = dyn_cast_or_null<LLVM::LLVMArrayType>(
      global ? global.getGlobalType() : Type());
  if (!array || array.getNumElements() != 0)
    return decodeAsUsual(d, op);
  d.define(op, d.builder().addressOf(d.globalFor(global, [&] {
    return machine::Global{.space = machine::Space::Workgroup,
                           .bytes = sharedBytes};
  })));
}

void addTensorRules(Rules &rules) {
  // Older releases have these in the flow dialect.
  for (std::string prefix : {"iree_tensor_ext.dispatch.", "flow.dispatch."}) {
    rules.add(prefix + "tensor.load", [](Decoder &d, Operation *op) {
      Value result = op->getResult(0);
      d.define(result, d.clone(boundSlice(d, op, 0, result.getType())));
    });
    rules.add(prefix + "tensor.store", [](Decoder &d, Operation *op) {
      Value value = op->getOperand(0);
      d.copy(d.memref(value), boundSlice(d, op, 1, value.getType()));
    });
    rules.identity(prefix + "workload.ordinal");
  }
  rules.add("iree_codegen.load_from_buffer", [](Decoder &d, Operation *op) {
    d.define(op->getResult(0), d.clone(d.memref(op->getOperand(0))));
  });
  rules.add("iree_codegen.store_to_buffer", [](Decoder &d, Operation *op) {
    d.copy(d.memref(op->getOperand(0)), d.memref(op->getOperand(1)));
  });
  rules.add("iree_gpu.barrier_region", [](Decoder &d, Operation *op) {
    d.define(op, d.inlineRegion(op->getRegion(0), d.regs(op->getOperands())));
  });
  rules.yield("iree_gpu.yield");
  // These only tell later passes where a value is to be.
  for (StringRef name :
       {"iree_codegen.index_hint", "iree_codegen.swizzle_hint",
        "iree_codegen.fusion_barrier", "iree_gpu.buffer_resource_cast",
        "iree_vector_ext.to_layout"})
    rules.identity(name);
}

} // namespace

void addKernelRules(Semantics &semantics) {
  Rules &rules = semantics.rules;
  addTensorRules(rules);
  rules.add("hal.interface.binding.subspan", [&](Decoder &d, Operation *op) {
    subspan(d, op, *semantics.arguments);
  });
  rules.add("hal.interface.constant.load", [&](Decoder &d, Operation *op) {
    ArrayRef<Reg> constants = semantics.arguments->constants;
    size_t ordinal = numberAt(op, "ordinal");
    if (ordinal >= constants.size())
      return d.unsupported(op);
    d.define(op, d.builder().convert(Op::ResizeU, constants[ordinal],
                                     d.scalarType(op->getResult(0).getType())));
  });
  for (auto [name, which] : {std::pair("id", Builtin::WorkgroupId),
                             {"count", Builtin::NumWorkgroups},
                             {"size", Builtin::WorkgroupSize}})
    rules.add(std::string("hal.interface.workgroup.") + name,
              [which](Decoder &d, Operation *op) {
                d.define(op, d.builder().builtin(which,
                                                 numberAt(op, "dimension") % 3,
                                                 d.indexType()));
              });
  rules.yield("hal.return");
  rules.yield("iree_codegen.yield");
  rules.ignore("iree_codegen.workgroup_count_hint");

  rules.add("scf.forall", [&](Decoder &d, Operation *op) {
    if (op == semantics.gridLoop)
      return runOwnTrip(d, cast<scf::ForallOp>(op));
    decodeAsUsual(d, op);
  });
  // A kernel's body stands in its launch.
  for (StringRef name : {"func.return", "llvm.return"})
    rules.add(name, [&](Decoder &d, Operation *op) {
      if (op->getParentOp() == semantics.kernel)
        return d.yield({});
      decodeAsUsual(d, op);
    });

  rules.add("memref.alloc", allocate);
  rules.add("amdgpu.fat_raw_buffer_cast", castToBuffer);
  rules.identity("rocdl.make.buffer.rsrc");
  rules.add("llvm.load", accessBuffer);
  rules.add("llvm.store", accessBuffer);
  rules.add("llvm.mlir.addressof", [&](Decoder &d, Operation *op) {
    addressOf(d, op, semantics.sharedBytes);
  });
}

} // namespace phifuzz::iree
