// The llvm dialect's pointers, globals, accesses and atomics. As an integer, a
// pointer still names its allocation, which is aligned to anything.

#include "targets/llvm/semantics/Llvm.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using phifuzz::machine::Scope;
using phifuzz::machine::Space;

namespace phifuzz::reference {
namespace {

constexpr machine::Type pointerType = machine::Type::pointer();
/// For NVVM and ROCDL alike.
constexpr unsigned workgroupSpace = 3;

unsigned spaceOf(Value pointer) {
  return cast<LLVM::LLVMPointerType>(getElementTypeOrSelf(pointer))
      .getAddressSpace();
}

void allocateOnStack(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto alloca = cast<LLVM::AllocaOp>(op);
  if (spaceOf(alloca) == workgroupSpace)
    return d.unsupported("workgroup memory on the stack");
  Reg count = b.convert(Op::ResizeU, d.reg(alloca.getArraySize()), int64);
  Reg bytes =
      b.mul(count, b.constant(int64, Layout(d, alloca.getElemType()).size));
  d.define(op, b.allocate(bytes, Space::Private));
}

/// A size is computed as an offset from the null pointer.
bool isSize(Value pointer) {
  auto element = pointer.getDefiningOp<LLVM::GEPOp>();
  return element ? isSize(element.getBase())
                 : static_cast<bool>(pointer.getDefiningOp<LLVM::ZeroOp>());
}

Reg advance(Builder &b, LLVM::GEPOp op, Reg pointer, Reg index, uint64_t size) {
  Reg stride = b.constant(int64, size);
  if (isSize(op))
    return b
        .add(pointer.as(int64),
             b.mul(b.convert(Op::ResizeS, index, int64), stride))
        .as(pointerType);
  std::optional<Reg> bound;
  if (size != 0 &&
      bitEnumContainsAll(op.getNoWrapFlags(), LLVM::GEPNoWrapFlags::nuw))
    bound = b.constant(int64, INT64_MAX);
  return b.element(pointer, index, stride, bound);
}

void elementPointer(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto gep = cast<LLVM::GEPOp>(op);
  d.mapLanes(op, [&](ArrayRef<Reg> operands) {
    Reg pointer = operands.consume_front();
    Type type;
    for (int32_t known : gep.getRawConstantIndices()) {
      if (auto record = dyn_cast_or_null<LLVM::LLVMStructType>(type)) {
        pointer = advance(b, gep, pointer, b.constant(int64, 1),
                          Layout(d, record).memberOffsets[known]);
        type = record.getBody()[known];
        continue;
      }
      if (auto array = dyn_cast_or_null<LLVM::LLVMArrayType>(type))
        type = array.getElementType();
      else
        type = type ? getElementTypeOrSelf(type) : gep.getElemType();
      Reg index = known == LLVM::GEPOp::kDynamicIndex
                      ? operands.consume_front()
                      : b.constant(int64, known);
      if (b.constantOf(index) != 0)
        pointer = advance(b, gep, pointer, index, Layout(d, type).size);
    }
    return pointer;
  });
}

/// Where memory lies is open, so an address must not leave the function. Nor is
/// it decided which of its bits a narrower integer gets.
void pointerToInteger(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  machine::Type to = d.scalarType(op->getResult(0).getType());
  bool isShown = llvm::any_of(op->getUsers(), [](Operation *user) {
    return user->hasTrait<OpTrait::ReturnLike>() || isa<CallOpInterface>(user);
  });
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    return isSize(op->getOperand(0)) || (to.width == 64 && !isShown)
               ? b.convert(Op::ResizeU, x[0].as(int64), to)
               : b.constant(to, machine::Value::undecided(to));
  });
}

void integerToPointer(Decoder &d, Operation *op) {
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    return d.builder().convert(Op::ResizeU, x[0], pointerType);
  });
}

void castAddressSpace(Decoder &d, Operation *op) {
  // Each invocation would get its own piece of what should be shared.
  if (spaceOf(op->getResult(0)) == workgroupSpace &&
      op->getOperand(0).getDefiningOp<LLVM::CallOp>())
    return d.unsupported("workgroup memory on the heap");
  d.define(op, d.regs(op->getOperand(0)));
}

/// Empty where it is uninitialised.
SmallVector<machine::Value> initialValuesOf(Decoder &d, LLVM::GlobalOp op) {
  SmallVector<machine::Value> values;
  if (auto text = dyn_cast_or_null<StringAttr>(op.getValueOrNull())) {
    for (unsigned char byte : text.getValue())
      values.push_back(machine::Value::of(byte));
  } else if (op.getValueOrNull()) {
    values = d.valuesOf(op.getValueOrNull());
  } else if (Block *body = op.getInitializerBlock()) {
    Operation *maker = body->getTerminator()->getOperand(0).getDefiningOp();
    if (isa<LLVM::ZeroOp>(maker))
      values.resize(Layout(d, op.getType()).pieces.size());
    else if (!isa<LLVM::UndefOp, LLVM::PoisonOp>(maker))
      d.unsupported("globals that code initialises");
  } else if (op.getAddrSpace() != workgroupSpace) {
    d.unsupported("globals that are defined elsewhere");
  }
  return values;
}

machine::Global describeGlobal(Decoder &d, LLVM::GlobalOp op) {
  Layout layout(d, op.getType());
  machine::Global global = {.bytes = layout.size, .readOnly = op.getConstant()};
  SmallVector<machine::Value> values = initialValuesOf(d, op);
  if (layout.size == 0 ||
      (!values.empty() && values.size() != layout.pieces.size()))
    d.unsupported(op);
  for (auto [piece, value] : llvm::zip(layout.pieces, values))
    global.initializers.push_back(
        {piece.offset, piece.type,
         machine::Value::of(value.bits & piece.type.mask())});
  if (op.getAddrSpace() == workgroupSpace) {
    global.space = Space::Workgroup;
    return global;
  }
  if (layout.pieces.empty() || op.getConstant() ||
      op.getLinkage() != LLVM::Linkage::External)
    return global;
  global.element = layout.pieces.front().type;
  bool isPlain = layout.size == layout.pieces.size() * global.element.bytes() &&
                 global.element != pointerType &&
                 llvm::all_of(layout.pieces, [&](const Layout::Piece &piece) {
                   return piece.type == global.element && !piece.packed;
                 });
  if (isPlain)
    global.publicName = op.getSymName();
  return global;
}

LLVM::GlobalOp globalOf(Decoder &d, LLVM::AddressOfOp op) {
  return dyn_cast_or_null<LLVM::GlobalOp>(d.lookUp(op, op.getGlobalNameAttr()));
}

void addressOf(Decoder &d, Operation *op) {
  LLVM::GlobalOp global = globalOf(d, cast<LLVM::AddressOfOp>(op));
  // No rule calls through a pointer, so a function's is only handed on.
  if (!global)
    return d.define(
        op, d.builder().constant(pointerType,
                                 machine::Value::undecided(pointerType)));
  d.define(op, d.builder().addressOf(d.globalFor(
                   global, [&] { return describeGlobal(d, global); })));
}

Scope scopeOf(std::optional<StringRef> name) {
  return llvm::StringSwitch<Scope>(name.value_or(""))
      .StartsWith("singlethread", Scope::Invocation)
      .StartsWith("wavefront", Scope::Subgroup)
      .StartsWith("workgroup", Scope::Workgroup)
      .Case("block", Scope::Workgroup)
      .Default(Scope::Device);
}

void load(Decoder &d, Operation *op) {
  auto load = cast<LLVM::LoadOp>(op);
  Reg pointer = d.reg(load.getAddr());
  if (load.getOrdering() == LLVM::AtomicOrdering::not_atomic)
    return d.define(op, loadValue(d, load.getType(), pointer));
  d.define(op,
           d.builder().atomicLoad(d.typesOf(load.getType()).front(), pointer));
}

void store(Decoder &d, Operation *op) {
  auto store = cast<LLVM::StoreOp>(op);
  Reg pointer = d.reg(store.getAddr());
  if (store.getOrdering() == LLVM::AtomicOrdering::not_atomic)
    return storeValue(d, store.getValue(), pointer);
  d.builder().atomic(Op::Move, pointer, d.reg(store.getValue()), 0,
                     scopeOf(store.getSyncscope()));
}

void atomic(Decoder &d, Operation *op) {
  using enum LLVM::AtomicBinOp;
  static constexpr std::pair<LLVM::AtomicBinOp, Op> kinds[] = {
      {xchg, Op::Move},       {add, Op::Add},     {sub, Op::Sub},
      {_and, Op::And},        {_or, Op::Or},      {_xor, Op::Xor},
      {max, Op::MaxS},        {min, Op::MinS},    {umax, Op::MaxU},
      {umin, Op::MinU},       {fadd, Op::FAdd},   {fsub, Op::FSub},
      {fmax, Op::MaxNum},     {fmin, Op::MinNum}, {fmaximum, Op::Maximum},
      {fminimum, Op::Minimum}};
  Builder &b = d.builder();
  auto update = cast<LLVM::AtomicRMWOp>(op);
  for (auto [kind, combiner] : kinds) {
    if (kind != update.getBinOp())
      continue;
    Regs old;
    for (auto [i, lane] : llvm::enumerate(d.regs(update.getVal())))
      old.push_back(b.atomic(
          combiner, b.offset(d.reg(update.getPtr()), i * lane.type.bytes()),
          lane, 0, scopeOf(update.getSyncscope())));
    return d.define(op, old);
  }
  d.unsupported(op);
}

void compareExchange(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto update = cast<LLVM::AtomicCmpXchgOp>(op);
  Reg expected = d.reg(update.getCmp());
  Reg old =
      b.compareExchange(d.reg(update.getPtr()), expected,
                        d.reg(update.getVal()), scopeOf(update.getSyncscope()));
  d.define(op, {old, b.emit(Op::Eq, {old, expected})});
}

Reg lengthOf(Decoder &d, Operation *op) {
  return op->getNumOperands() > 2
             ? d.builder().convert(Op::ResizeU, d.reg(op->getOperand(2)), int64)
             : d.builder().constant(int64, numberAt(op, "len"));
}

/// `memref.copy` does not say what an overlap gives, so a `memcpy` of one is
/// not held against its lowering.
Rules::Rule copy(bool mayOverlap) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    Reg to = d.reg(op->getOperand(0)), from = d.reg(op->getOperand(1));
    Reg bytes = lengthOf(d, op), zero = b.constant(int64, 0);
    b.ifThen(b.emit(Op::Ne, {bytes, zero}), [&] {
      Reg gap = b.emit(Op::Abs, b.emit(Op::Sub, {to.as(int64), from}));
      if (!mayOverlap)
        decideOnlyIf(b, b.emit(Op::Or, {b.emit(Op::Eq, {gap, zero}),
                                        b.emit(Op::GeU, {gap, bytes})}));
      b.copy(to, from, bytes);
    });
  };
}

void fill(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Reg one = b.constant(int64, 1);
  b.loop(b.constant(int64, 0), lengthOf(d, op), one, {},
         [&](Reg i, ArrayRef<Reg>) {
           b.store(d.reg(op->getOperand(1)),
                   b.element(d.reg(op->getOperand(0)), i, one));
           return Regs();
         });
}

} // namespace

std::optional<std::string> stringAt(Decoder &d, Value pointer) {
  if (auto element = pointer.getDefiningOp<LLVM::GEPOp>();
      element && llvm::all_of(element.getRawConstantIndices(),
                              [](int32_t index) { return index == 0; }))
    return stringAt(d, element.getBase());
  auto address = pointer.getDefiningOp<LLVM::AddressOfOp>();
  LLVM::GlobalOp global = address ? globalOf(d, address) : nullptr;
  auto text = global && global.getConstant()
                  ? dyn_cast_or_null<StringAttr>(global.getValueOrNull())
                  : nullptr;
  if (!text)
    return std::nullopt;
  return text.getValue().split('\0').first.str();
}

void addLlvmMemoryRules(Rules &rules) {
  rules.add("llvm.alloca", allocateOnStack);
  rules.add("llvm.getelementptr", elementPointer);
  rules.add("llvm.ptrtoint", pointerToInteger);
  rules.add("llvm.inttoptr", integerToPointer);
  rules.add("llvm.addrspacecast", castAddressSpace);
  rules.add("llvm.mlir.addressof", addressOf);
  rules.add("llvm.load", load);
  rules.add("llvm.store", store);
  rules.add("llvm.atomicrmw", atomic);
  rules.add("llvm.cmpxchg", compareExchange);
  rules.add("llvm.intr.memcpy", copy(/*mayOverlap=*/false));
  rules.add("llvm.intr.memcpy.inline", copy(/*mayOverlap=*/false));
  rules.add("llvm.intr.memmove", copy(/*mayOverlap=*/true));
  rules.add("llvm.intr.memset", fill);
  rules.ignore("llvm.intr.prefetch");
  // Each barrier of these targets is taken to order all memory.
  rules.ignore("llvm.fence");
}

} // namespace phifuzz::reference
