// Casts between memrefs and their descriptors, which stand between the ops that
// are lowered and those that are not yet.

#include "targets/llvm/semantics/Descriptors.h"

#include "oracles/reference/Convention.h"
#include "oracles/reference/Shared.h"
#include "targets/llvm/semantics/Llvm.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr machine::Type pointerType = machine::Type::pointer();

/// A descriptor in memory: two pointers, then its offset, sizes and strides.
struct Descriptor {
  Builder &b;
  Reg rank, start;

  Reg constant(int64_t number) const { return b.constant(rank.type, number); }
  Reg field(Reg number) const {
    return b.element(b.offset(start, 16), number, constant(rank.type.bytes()));
  }
  /// Of a view of `maxRank` dimensions; negative for those that only pad it.
  Reg ownDimension(unsigned padded) const {
    return b.add(rank, constant(int64_t(padded) - maxRank));
  }
  Reg has(unsigned padded) const {
    return b.emit(Op::GeS, {ownDimension(padded), constant(0)});
  }
  Reg size(unsigned padded) const {
    return field(b.add(ownDimension(padded), constant(1)));
  }
  Reg stride(unsigned padded) const {
    return field(b.add(b.add(ownDimension(padded), rank), constant(1)));
  }
};

MemRef loadView(Decoder &d, const Descriptor &from) {
  Builder &b = d.builder();
  auto index = [&](Reg address) {
    return b.convert(Op::ResizeS, b.load(from.rank.type, address),
                     d.indexType());
  };
  decideOnlyIf(b, b.emit(Op::LeU, {from.rank, from.constant(maxRank)}));
  MemRef view = {.base = b.load(pointerType, b.offset(from.start, 8)),
                 .offset = index(from.field(from.constant(0)))};
  for (unsigned i = 0; i < maxRank; ++i) {
    Regs both = b.ifElse(
        from.has(i),
        [&] { return Regs{index(from.size(i)), index(from.stride(i))}; },
        [&] { return Regs{d.index(1), d.index(0)}; });
    view.sizes.push_back(both[0]);
    view.strides.push_back(both[1]);
  }
  return view;
}

void storeView(const MemRef &view, const Descriptor &to) {
  Builder &b = to.b;
  auto store = [&](Reg index, Reg address) {
    b.store(b.convert(Op::ResizeS, index, to.rank.type), address);
  };
  b.store(view.base, to.start);
  b.store(view.base, b.offset(to.start, 8));
  store(view.offset, to.field(to.constant(0)));
  for (unsigned i = 0; i < maxRank; ++i)
    b.ifThen(to.has(i), [&] {
      store(view.sizes[i], to.size(i));
      store(view.strides[i], to.stride(i));
    });
}

bool isRankAndPointer(Decoder &d, Type unranked,
                      ArrayRef<machine::Type> types) {
  Types element = d.typesOf(cast<ShapedType>(unranked).getElementType());
  if (types.size() != 2 || types[1] != pointerType ||
      !hasLlvmLayout(element.front(), element.size()))
    d.unsupported("this way to pass an unranked value");
  return !d.failed();
}

/// The descriptor is on the heap, since a caller frees one that is returned.
Regs lowerUnranked(Decoder &d, Value value, Type lowered) {
  Builder &b = d.builder();
  Types types = d.typesOf(lowered);
  if (!isRankAndPointer(d, value.getType(), types))
    return {};
  Descriptor made = {b, b.convert(Op::ResizeS, d.regs(value).back(), types[0]),
                     b.allocate(b.constant(int64, 8 * (3 + 2 * maxRank)),
                                machine::Space::Device)};
  storeView(viewOfAnyRank(d, value), made);
  return {made.rank, made.start};
}

bool isOfLlvm(Type type) { return type.getDialect().getNamespace() == "llvm"; }

/// False if it is no such cast.
bool castDescriptor(Decoder &d, Operation *op) {
  if (op->getNumResults() != 1 || op->getNumOperands() == 0)
    return false;
  Value source = op->getOperand(0);
  Type from = source.getType(), to = op->getResult(0).getType();
  if (isa<BaseMemRefType>(to) && llvm::any_of(op->getOperandTypes(), isOfLlvm))
    d.define(op, raiseAny(d, d.regs(op->getOperands()), to));
  else if (isa<MemRefType>(from) && isOfLlvm(to))
    d.define(op, lowerValues(d, op->getOperands(), to));
  else if (isa<UnrankedMemRefType>(from) && isOfLlvm(to))
    d.define(op, lowerUnranked(d, source, to));
  else
    return false;
  return true;
}

/// The runtime's copy between memrefs of any layout.
void copyMemRef(Decoder &d, Operation *call) {
  Builder &b = d.builder();
  Reg bytes = d.reg(call->getOperand(0));
  auto viewAt = [&](unsigned operand) {
    Reg pair = d.reg(call->getOperand(operand));
    return loadView(d, {b, b.load(bytes.type, pair),
                        b.load(pointerType, b.offset(pair, 8))});
  };
  MemRef from = viewAt(1), to = viewAt(2);
  d.forEachIndex(from.sizes, [&](ArrayRef<Reg> indices) {
    auto address = [&](const MemRef &view) {
      Reg position = view.offset;
      for (auto [i, stride] : llvm::zip(indices, view.strides))
        position = b.add(position, b.mul(i, stride));
      return b.element(view.base, position, bytes);
    };
    b.copy(address(to), address(from), bytes);
  });
}

} // namespace

Regs raiseAny(Decoder &d, ArrayRef<Reg> lowered, TypeRange types) {
  if (llvm::none_of(types, isUnranked))
    return raiseValues(d, lowered, types);
  // Nothing with an unranked value has bare pointers.
  Regs regs;
  for (Type type : types) {
    size_t count = isUnranked(type) ? 2
                                    : d.typesOf(type).size() +
                                          isa<MemRefType, TensorType>(type);
    ArrayRef<Reg> own = lowered.take_front(count);
    lowered = lowered.drop_front(own.size());
    if (!isUnranked(type)) {
      regs.append(raiseValues(d, own, type));
      continue;
    }
    if (!isRankAndPointer(d, type,
                          llvm::map_to_vector(own, std::mem_fn(&Reg::type))))
      return {};
    regs.append(loadView(d, {d.builder(), own[0], own[1]}).flatten());
    regs.push_back(d.builder().convert(Op::ResizeS, own[0], d.indexType()));
  }
  return regs;
}

void addDescriptorRules(Rules &rules) {
  constexpr StringLiteral name = "builtin.unrealized_conversion_cast";
  rules.add(name, [other = rules.ops.at(name)](Decoder &d, Operation *op) {
    if (!castDescriptor(d, op))
      other(d, op);
  });
  rules.onUnranked[name] = [](Decoder &d, Operation *op) {
    if (!castDescriptor(d, op))
      d.unsupported(op);
  };
  addRoutine(rules, "memrefCopy", "ipp>", copyMemRef);
}

} // namespace phifuzz::reference
