// Instructions on pointers.

#include "oracles/spirv/Rows.h"

namespace phifuzz::spirv {
namespace {

constexpr Type i64 = Type::integer(64);

/// Null unless the operand is a pointer.
const TypeLayout *pointee(const Site &site, size_t operand) {
  const TypeLayout &shape = *site.operands[operand].shape;
  return shape.kind == TypeLayout::Pointer ? shape.element : nullptr;
}

Reg advance(const Site &site, Reg pointer, uint64_t bytes) {
  return bytes ? site.builder.offset(pointer, bytes) : pointer;
}

Lanes loadFrom(const Site &site, size_t operand) {
  const TypeLayout *shape = pointee(site, operand);
  if (!shape || !shape->isValue())
    return std::nullopt;
  Regs lanes;
  shape->forEachLane([&](Type type, uint64_t offset) {
    lanes.push_back(
        site.builder.load(type, advance(site, site.lane(operand), offset)));
  });
  return lanes;
}

bool storeTo(const Site &site, Reg pointer, const TypeLayout *shape,
             ArrayRef<Reg> lanes) {
  if (!shape || !shape->isValue() || shape->lanes != lanes.size())
    return false;
  shape->forEachLane([&](Type, uint64_t offset) {
    site.builder.store(lanes.consume_front(), advance(site, pointer, offset));
  });
  return true;
}

Lanes noResultIf(bool succeeded) {
  return succeeded ? Lanes(Regs()) : std::nullopt;
}

Lanes load(const Site &site) { return loadFrom(site, 0); }

Lanes store(const Site &site) {
  return noResultIf(
      storeTo(site, site.lane(0), pointee(site, 0), site.operands[1].regs));
}

/// Lane by lane, since the two sides may be laid out differently.
Lanes copyMemory(const Site &site) {
  Lanes lanes = loadFrom(site, 1);
  return noResultIf(lanes &&
                    storeTo(site, site.lane(0), pointee(site, 0), *lanes));
}

/// A variable of a function, with or without an initializer.
Lanes variable(const Site &site) {
  if (site.result.kind != TypeLayout::Pointer)
    return std::nullopt;
  const TypeLayout *shape = site.result.element;
  Reg pointer = site.builder.allocate(site.builder.constant(i64, shape->bytes),
                                      machine::Space::Private);
  if (!site.operands.empty() &&
      !storeTo(site, pointer, shape, site.operands[0].regs))
    return std::nullopt;
  return Regs{pointer};
}

/// An index outside its array spoils the pointer even where the address would
/// fall within the variable.
Lanes walk(const Site &site, Reg pointer, ArrayRef<Object> indices) {
  machine::Builder &builder = site.builder;
  const TypeLayout *shape = pointee(site, 0);
  if (!shape)
    return std::nullopt;
  for (const Object &operand : indices) {
    Reg index = operand.regs.front();
    std::optional<int64_t> known = builder.constantOf(index);
    if (known && static_cast<uint64_t>(*known) < shape->count) {
      TypeLayout::Member part = shape->part(*known);
      pointer = advance(site, pointer, part.offset);
      shape = part.shape;
      continue;
    }
    if (shape->kind != TypeLayout::Array &&
        shape->kind != TypeLayout::RuntimeArray)
      return std::nullopt;
    uint64_t bound =
        shape->kind == TypeLayout::Array ? shape->count : INT64_MAX;
    pointer =
        builder.element(pointer, index, builder.constant(i64, shape->stride),
                        builder.constant(i64, bound));
    shape = shape->element;
  }
  return Regs{pointer};
}

Lanes accessChain(const Site &site) {
  return walk(site, site.lane(0), site.operands.drop_front());
}

/// The first index steps over whole pointees.
Lanes pointerAccessChain(const Site &site) {
  const TypeLayout *shape = pointee(site, 0);
  if (!shape)
    return std::nullopt;
  Reg stride = site.builder.constant(i64, shape->bytes);
  return walk(site, site.builder.element(site.lane(0), site.lane(1), stride),
              site.operands.drop_front(2));
}

// The first literal of an atomic is its scope. Its ordering is not read: what
// an atomic returns is undecided, so no run that counts relies on one to order
// other accesses.

Reg update(const Site &site, Op op, Reg operand) {
  return site.builder.atomic(op, site.lane(0), operand, machine::Spirv,
                             memoryScopeOf(site.literals[0]));
}

template <Op op>
Lanes atomic(const Site &site) {
  return Regs{update(site, op, site.lane(1))};
}

template <Op op>
Lanes atomicStep(const Site &site) {
  Reg one = site.builder.constant(site.result.scalar, 1);
  return Regs{update(site, op, one)};
}

Lanes atomicLoad(const Site &site) {
  return Regs{site.builder.atomicLoad(site.result.scalar, site.lane(0))};
}

Lanes atomicStore(const Site &site) {
  atomic<Op::Move>(site);
  return Regs();
}

/// The new value comes before the one to compare with.
Lanes compareExchange(const Site &site) {
  return Regs{site.builder.compareExchange(site.lane(0), site.lane(2),
                                           site.lane(1),
                                           memoryScopeOf(site.literals[0]))};
}

constexpr Semantics rows[] = {
    {CORE(Variable), variable},
    {CORE(Load), load},
    {CORE(Store), store},
    {CORE(CopyMemory), copyMemory},
    {CORE(AccessChain), accessChain},
    {BINARY_ONLY(InBoundsAccessChain), accessChain},
    {CORE(PtrAccessChain), pointerAccessChain},
    {CORE(InBoundsPtrAccessChain), pointerAccessChain},

    {BINARY_ONLY(AtomicLoad), atomicLoad},
    {BINARY_ONLY(AtomicStore), atomicStore},
    {CORE(AtomicExchange), atomic<Op::Move>},
    {CORE(AtomicCompareExchange), compareExchange},
    {CORE(AtomicCompareExchangeWeak), compareExchange},
    {CORE(AtomicIIncrement), atomicStep<Op::Add>},
    {CORE(AtomicIDecrement), atomicStep<Op::Sub>},
    {CORE(AtomicIAdd), atomic<Op::Add>},
    {CORE(AtomicISub), atomic<Op::Sub>},
    {CORE(AtomicSMin), atomic<Op::MinS>},
    {CORE(AtomicUMin), atomic<Op::MinU>},
    {CORE(AtomicSMax), atomic<Op::MaxS>},
    {CORE(AtomicUMax), atomic<Op::MaxU>},
    {CORE(AtomicAnd), atomic<Op::And>},
    {CORE(AtomicOr), atomic<Op::Or>},
    {CORE(AtomicXor), atomic<Op::Xor>},
    {"spirv.EXT.AtomicFAdd", static_cast<uint32_t>(spv::Op::OpAtomicFAddEXT),
     atomic<Op::FAdd>},
};

} // namespace

machine::Scope memoryScopeOf(uint32_t scope) {
  switch (spv::Scope(scope)) {
  case spv::Scope::Invocation:
    return machine::Scope::Invocation;
  case spv::Scope::Subgroup:
    return machine::Scope::Subgroup;
  case spv::Scope::Workgroup:
    return machine::Scope::Workgroup;
  default:
    return machine::Scope::Device;
  }
}

ArrayRef<Semantics> memoryRows() { return rows; }

} // namespace phifuzz::spirv
