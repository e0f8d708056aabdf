#include "oracles/reference/Shared.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"

using namespace mlir;
using phifuzz::machine::Space;

namespace phifuzz::reference {
namespace {

bool isInWorkgroup(Type type) {
  Attribute space = cast<MemRefType>(type).getMemorySpace();
  if (auto storage = dyn_cast_or_null<spirv::StorageClassAttr>(space))
    return storage.getValue() == spirv::StorageClass::Workgroup;
  if (auto number = dyn_cast_or_null<IntegerAttr>(space))
    return number.getValue() == 3;
  return gpu::GPUDialect::isWorkgroupMemoryAddressSpace(space);
}

Rules::Rule allocation(Space space) {
  return [=](Decoder &d, Operation *op) {
    auto type = cast<MemRefType>(op->getResult(0).getType());
    d.define(op->getResult(0),
             allocateFor(d, type, op->getOperands(),
                         isInWorkgroup(type) ? Space::Workgroup : space));
  };
}

void deallocate(Decoder &d, Operation *op) {
  if (!isInWorkgroup(op->getOperand(0).getType()))
    d.builder().free(d.memref(op->getOperand(0)).base);
}

void reallocate(Decoder &d, Operation *op) {
  MemRef old = d.memref(op->getOperand(0));
  MemRef made = allocateFor(d, cast<memref::ReallocOp>(op).getType(),
                            op->getOperands().drop_front(), Space::Device);
  MemRef kept = made;
  kept.sizes[0] = d.builder().emit(Op::MinS, {old.sizes[0], made.sizes[0]});
  old.sizes = kept.sizes;
  d.copy(old, kept);
  d.builder().free(old.base);
  d.define(op->getResult(0), made);
}

void load(Decoder &d, Operation *op) {
  d.define(op, d.load(d.memref(op->getOperand(0)),
                      d.regs(op->getOperands().drop_front())));
}

void store(Decoder &d, Operation *op) {
  d.store(d.regs(op->getOperand(0)), d.memref(op->getOperand(1)),
          d.regs(op->getOperands().drop_front(2)));
}

void atomic(Decoder &d, Operation *op) {
  auto update = cast<memref::AtomicRMWOp>(op);
  Reg operand = d.reg(update.getValue());
  Reg pointer =
      d.address(d.memref(update.getMemref()), d.regs(update.getIndices()));
  d.define(op, d.builder().atomic(
                   combinerFor(stringifyEnum(update.getKind()), operand.type),
                   pointer, operand));
}

/// The definition says that the result is the value stored, and the lowerings
/// give the one loaded. So it is decided only where they are equal.
void genericAtomic(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto update = cast<memref::GenericAtomicRMWOp>(op);
  Reg pointer =
      d.address(d.memref(update.getMemref()), d.regs(update.getIndices()));
  Reg old = b.atomicLoad(d.scalarType(update.getType()), pointer);
  Reg next = d.inlineRegion(update.getAtomicBody(), old).front();
  b.atomic(Op::Move, pointer, next);
  machine::Type i1 = machine::Type::boolean();
  d.define(op,
           b.select(b.constant(i1, machine::Value::undecided(i1)), old, next));
}

machine::GlobalId globalOf(Decoder &d, memref::GlobalOp op) {
  return d.globalFor(op, [&] {
    MemRefType type = op.getType();
    if (!type.getLayout().isIdentity() || op.isExternal())
      d.unsupported(op);
    SmallVector<machine::Value> values;
    if (!op.isExternal() && !op.isUninitialized())
      values = d.valuesOf(op.getInitialValueAttr());
    machine::Global global = globalWith(values, d.scalarType(type));
    global.bytes = type.getNumElements() * d.bytesOf(type.getElementType());
    global.readOnly = op.getConstant();
    if (isInWorkgroup(type))
      global.space = Space::Workgroup;
    else if (op.isPublic() && !op.getConstant())
      global.publicName = op.getSymName();
    return global;
  });
}

void getGlobal(Decoder &d, Operation *op) {
  auto get = cast<memref::GetGlobalOp>(op);
  auto global = cast<memref::GlobalOp>(d.lookUp(op, get.getNameAttr()));
  MemRefType type = get.getType();
  d.define(get.getResult(),
           d.contiguous(d.builder().addressOf(globalOf(d, global)),
                        type.getElementType(), d.mixed(type.getShape(), {})));
}

void castOp(Decoder &d, Operation *op) {
  defineAsCast(d, op->getResult(0), d.memref(op->getOperand(0)));
}

void subview(Decoder &d, Operation *op) {
  Value result = op->getResult(0);
  d.define(result, d.slice(d.memref(op->getOperand(0)), op,
                           cast<ShapedType>(result.getType())));
}

void reinterpret(Decoder &d, Operation *op) {
  auto cast = llvm::cast<memref::ReinterpretCastOp>(op);
  MemRef view = d.memref(cast.getSource());
  view.offset = d.mixed(cast.getStaticOffsets(), cast.getOffsets()).front();
  view.sizes = d.mixed(cast.getStaticSizes(), cast.getSizes());
  view.strides = d.mixed(cast.getStaticStrides(), cast.getStrides());
  d.define(cast.getResult(), view);
}

void collapse(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef from = d.memref(op->getOperand(0));
  MemRef view = {from.base, from.offset, {}, {}, from.element};
  for (const ReassociationIndices &group :
       cast<memref::CollapseShapeOp>(op).getReassociationIndices()) {
    Reg size = from.sizes[group.front()], stride = from.strides[group.front()];
    // The stride is that of the innermost dimension with more than one element.
    for (int64_t i : llvm::drop_begin(group)) {
      size = b.mul(size, from.sizes[i]);
      stride = b.select(b.emit(Op::Eq, {from.sizes[i], d.index(1)}), stride,
                        from.strides[i]);
    }
    view.sizes.push_back(size);
    view.strides.push_back(stride);
  }
  d.define(op->getResult(0), view);
}

/// Extents that do not multiply to the source's give a memref that is poison.
void expand(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto expand = cast<memref::ExpandShapeOp>(op);
  MemRef from = d.memref(expand.getSrc()), view = from;
  view.sizes = d.mixed(expand.getStaticOutputShape(), expand.getOutputShape());
  view.strides.assign(view.rank(), d.index(1));
  auto poisonUnless = [&](Reg holds, Reg &reg) {
    reg = b.select(holds, reg, b.constant(reg.type, machine::Value::poison()));
  };
  for (auto [group, extent, stride] :
       llvm::zip(expand.getReassociationIndices(), from.sizes, from.strides)) {
    Reg product = d.index(1);
    for (int64_t i : llvm::reverse(group)) {
      view.strides[i] = b.mul(stride, product);
      product = b.mul(product, view.sizes[i]);
    }
    for (int64_t i : group) {
      if (b.constantOf(view.sizes[i]) && product == extent)
        continue;
      // The bound rules out a product that is right only by wrapping around.
      Reg holds = b.emit(
          Op::And, {b.emit(Op::Eq, {product, extent}),
                    b.emit(Op::LeU, {view.sizes[i], d.index(INT32_MAX)})});
      poisonUnless(holds, view.base);
      poisonUnless(holds, view.sizes[i]);
    }
  }
  d.define(expand.getResult(), view);
}

void reshape(Decoder &d, Operation *op) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  MemRef shape = d.memref(op->getOperand(1));
  Regs sizes;
  for (int64_t i = 0; i < type.getRank(); ++i)
    sizes.push_back(d.builder().convert(
        Op::ResizeS, d.load(shape, d.index(i)).front(), d.indexType()));
  d.define(op->getResult(0), d.contiguous(d.memref(op->getOperand(0)).base,
                                          type.getElementType(), sizes));
}

void transpose(Decoder &d, Operation *op) {
  AffineMap permutation = cast<memref::TransposeOp>(op).getPermutation();
  MemRef from = d.memref(op->getOperand(0)), view = from;
  for (unsigned i = 0; i < view.rank(); ++i) {
    view.sizes[i] = from.sizes[permutation.getDimPosition(i)];
    view.strides[i] = from.strides[permutation.getDimPosition(i)];
  }
  d.define(op->getResult(0), view);
}

void viewOp(Decoder &d, Operation *op) {
  auto view = cast<memref::ViewOp>(op);
  MemRefType type = view.getType();
  Reg base = d.builder().element(d.memref(view.getSource()).base,
                                 d.reg(view.getByteShift()), d.index(1));
  d.define(view.getResult(),
           d.contiguous(base, type.getElementType(),
                        d.mixed(type.getShape(), view.getSizes())));
}

void metadata(Decoder &d, Operation *op) {
  MemRef view = d.memref(op->getOperand(0));
  Regs all = {view.base, d.index(0)};
  llvm::append_range(all, llvm::drop_begin(view.flatten()));
  d.define(op, all);
}

void dimension(Decoder &d, Operation *op) {
  d.define(op, d.builder().pick(d.memref(op->getOperand(0)).sizes,
                                d.reg(op->getOperand(1)),
                                machine::Value::poison()));
}

/// Where memory lies is open. Lowering a deallocation only asks whether two
/// addresses are equal, at once or after listing them in a buffer of its own.
void addressAsIndex(Decoder &d, Operation *op) {
  auto onlyCompares = [](Operation *user) {
    if (auto store = dyn_cast<memref::StoreOp>(user))
      return !isa<BlockArgument>(store.getMemref());
    auto comparison = dyn_cast<arith::CmpIOp>(user);
    return comparison && comparison.getPredicate() <= arith::CmpIPredicate::ne;
  };
  Builder &b = d.builder();
  machine::Type index = d.indexType();
  d.define(op,
           llvm::all_of(op->getUsers(), onlyCompares)
               ? b.convert(Op::ResizeU, d.memref(op->getOperand(0)).base, index)
               : b.constant(index, machine::Value::undecided(index)));
}

/// Finishes at once, which a program that waits cannot tell.
void startTransfer(Decoder &d, Operation *op) {
  auto start = cast<memref::DmaStartOp>(op);
  auto isPlain = [](Value memory) {
    return cast<MemRefType>(memory.getType()).getLayout().isIdentity();
  };
  if (start.isStrided() || !isPlain(start.getSrcMemRef()) ||
      !isPlain(start.getDstMemRef()))
    return d.unsupported(op);
  MemRef source = d.memref(start.getSrcMemRef());
  Reg from = d.address(source, d.regs(start.getSrcIndices()));
  Reg to =
      d.address(d.memref(start.getDstMemRef()), d.regs(start.getDstIndices()));
  Builder &b = d.builder();
  b.copy(
      to, from,
      b.mul(d.reg(start.getNumElements()), d.index(d.bytesOf(source.element))));
}

} // namespace

void addMemRefRules(Rules &rules) {
  rules.add("memref.alloc", allocation(Space::Device));
  rules.add("memref.alloca", allocation(Space::Private));
  rules.add("memref.dealloc", deallocate);
  rules.add("memref.realloc", reallocate);
  rules.add("memref.global", [](Decoder &d, Operation *op) {
    globalOf(d, cast<memref::GlobalOp>(op));
  });
  rules.add("memref.get_global", getGlobal);

  rules.add("memref.load", load);
  rules.add("memref.store", store);
  rules.add("memref.copy", [](Decoder &d, Operation *op) {
    d.copy(d.memref(op->getOperand(0)), d.memref(op->getOperand(1)));
  });
  rules.add("memref.atomic_rmw", atomic);
  rules.add("memref.generic_atomic_rmw", genericAtomic);
  rules.yield("memref.atomic_yield");
  rules.ignore("memref.prefetch");
  rules.add("memref.dma_start", startTransfer);
  rules.ignore("memref.dma_wait");

  rules.add("memref.cast", castOp);
  rules.add("memref.subview", subview);
  rules.add("memref.reinterpret_cast", reinterpret);
  rules.add("memref.collapse_shape", collapse);
  rules.add("memref.expand_shape", expand);
  rules.add("memref.reshape", reshape);
  rules.add("memref.transpose", transpose);
  rules.add("memref.view", viewOp);
  rules.add("vector.type_cast", [](Decoder &d, Operation *op) {
    auto type = cast<MemRefType>(op->getResult(0).getType());
    d.define(op->getResult(0),
             d.contiguous(d.memref(op->getOperand(0)).base,
                          type.getElementType(), d.mixed(type.getShape(), {})));
  });
  rules.identity("memref.memory_space_cast");
  rules.identity("memref.assume_alignment");
  rules.identity("memref.distinct_objects");

  rules.add("memref.extract_strided_metadata", metadata);
  rules.add("memref.dim", dimension);
  rules.add("memref.rank", [](Decoder &d, Operation *op) {
    d.define(op, d.index(d.memref(op->getOperand(0)).rank()));
  });
  rules.add("memref.extract_aligned_pointer_as_index", addressAsIndex);
}

} // namespace phifuzz::reference
