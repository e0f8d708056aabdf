// Instructions that several invocations carry out together. The first literal
// of each is its scope.

#include "oracles/spirv/Rows.h"

namespace phifuzz::spirv {
namespace {

using machine::Builtin;
using machine::Scan;
using machine::Scope;

constexpr Type i32 = Type::integer(32);

/// Hands the scope to `emit`, if it is one that the machine has.
template <Lanes (*emit)(const Site &, Scope)>
Lanes scoped(const Site &site) {
  switch (spv::Scope(site.literals[0])) {
  case spv::Scope::Subgroup:
    return emit(site, Scope::Subgroup);
  case spv::Scope::Workgroup:
    return emit(site, Scope::Workgroup);
  default:
    return std::nullopt;
  }
}

Reg ownLane(const Site &site, Scope scope) {
  return site.builder.builtin(
      scope == Scope::Subgroup ? Builtin::LaneId : Builtin::LocalIndex, 0, i32);
}

using Ordering = spv::MemorySemanticsMask;

/// What a barrier orders for a whole workgroup, if its semantics hold one of
/// the `sufficient` orderings.
machine::Spaces spacesOrderedBy(uint32_t scope, uint32_t semantics,
                                Ordering sufficient) {
  auto has = [&](Ordering any) {
    return (semantics & static_cast<uint32_t>(any)) != 0;
  };
  if (memoryScopeOf(scope) < Scope::Workgroup || !has(sufficient))
    return 0;
  return (has(Ordering::UniformMemory | Ordering::CrossWorkgroupMemory)
              ? machine::DeviceMemory
              : 0) |
         (has(Ordering::WorkgroupMemory) ? machine::WorkgroupMemory : 0);
}

Lanes controlBarrier(const Site &site, Scope scope) {
  if (scope != Scope::Workgroup)
    return std::nullopt;
  site.builder.barrier(spacesOrderedBy(site.literals[1], site.literals[2],
                                       Ordering::AcquireRelease |
                                           Ordering::SequentiallyConsistent));
  return Regs();
}

/// A release counts towards the next control barrier, as in GLSL's
/// `memoryBarrierBuffer(); barrier();`.
Lanes memoryBarrier(const Site &site) {
  site.builder.fence(spacesOrderedBy(site.literals[0], site.literals[1],
                                     Ordering::Release |
                                         Ordering::AcquireRelease |
                                         Ordering::SequentiallyConsistent));
  return Regs();
}

// Reductions.

template <Op op>
Lanes reduceIn(const Site &site, Scope scope) {
  constexpr Scan scans[] = {Scan::All, Scan::Inclusive, Scan::Exclusive,
                            Scan::All};
  uint32_t operation = site.literals[1];
  std::optional<int64_t> clusterSize = 0;
  if (spv::GroupOperation(operation) == spv::GroupOperation::ClusteredReduce &&
      site.operands.size() > 1)
    clusterSize = site.builder.constantOf(site.lane(1));
  if (operation >= std::size(scans) || !clusterSize)
    return std::nullopt;
  return site.mapLanes([&](ArrayRef<Reg> x) {
    return site.builder.reduce(scope, op, x[0], scans[operation], *clusterSize,
                               1, machine::Spirv);
  });
}

template <Op op>
constexpr auto reduce = scoped<reduceIn<op>>;

template <Op op>
Lanes vote(const Site &site, Scope scope) {
  return Regs{site.builder.reduce(scope, op, site.lane(0))};
}

Lanes elect(const Site &site, Scope scope) {
  Reg lane = ownLane(site, scope);
  return Regs{
      site.emit(Op::Eq, {lane, site.builder.reduce(scope, Op::MinU, lane)})};
}

Lanes allEqual(const Site &site, Scope scope) {
  machine::Builder &builder = site.builder;
  Reg same = builder.constant(Type::boolean(), 1);
  for (Reg own : site.operands[0].regs) {
    Reg first = builder.shuffle(scope, own, builder.constant(i32, 0));
    Reg isEqual =
        own.type.isFloat()
            ? builder.compareFloats(machine::Equal, own, first, machine::Spirv)
            : site.emit(Op::Eq, {own, first});
    same = site.emit(Op::And, {same, isEqual});
  }
  return Regs{builder.reduce(scope, Op::And, same)};
}

/// Four words with a bit for each lane.
Lanes ballot(const Site &site, Scope scope) {
  Reg lane = ownLane(site, scope);
  Reg ownWord = site.emit(Op::ShrU, {lane, site.integer(lane, 5)});
  Reg position = site.emit(Op::And, {lane, site.integer(lane, 31)});
  Reg bit = site.emit(Op::Shl,
                      {site.convert(Op::ResizeU, site.lane(0), i32), position});
  Regs words;
  for (unsigned word = 0; word < 4; ++word) {
    Reg isOwn = site.emit(Op::Eq, {ownWord, site.integer(lane, word)});
    Reg share = site.emit(Op::Select, {isOwn, bit, site.integer(lane, 0)});
    words.push_back(site.builder.reduce(scope, Op::Or, share));
  }
  return words;
}

// Shuffles. Each gives the lane to read from the invocation's own and the
// second operand.

using Source = Reg (*)(const Site &, Reg own, Reg operand);

Reg named(const Site &, Reg, Reg operand) { return operand; }

template <Op op>
Reg relative(const Site &site, Reg own, Reg operand) {
  return site.emit(op, {own, operand});
}

/// Directions 0, 1 and 2 are horizontal, vertical and diagonal.
Reg acrossQuad(const Site &site, Reg own, Reg direction) {
  return site.emit(
      Op::Xor, {own, site.emit(Op::Add, {direction, site.integer(own, 1)})});
}

/// Within the subgroup, or a cluster whose size is the third operand.
Reg rotated(const Site &site, Reg own, Reg delta) {
  Reg size = site.operands.size() > 2
                 ? site.convert(Op::ResizeU, site.lane(2), own.type)
                 : site.builder.builtin(Builtin::SubgroupSize, 0, own.type);
  Reg mask = site.emit(Op::Sub, {size, site.integer(own, 1)});
  Reg changed = site.emit(Op::Xor, {own, site.emit(Op::Add, {own, delta})});
  return site.emit(Op::Xor, {own, site.emit(Op::And, {changed, mask})});
}

template <Source source>
Lanes shuffleIn(const Site &site, Scope scope) {
  if (site.operands[1].regs.size() != 1)
    return std::nullopt;
  // In 64 bits, no sum of a lane and a 32-bit distance wraps back into range.
  Reg own = site.convert(Op::ResizeU, ownLane(site, scope), Type::integer(64));
  Reg lane =
      source(site, own, site.convert(Op::ResizeU, site.lane(1), own.type));
  return site.mapLanes(
      [&](ArrayRef<Reg> x) { return site.builder.shuffle(scope, x[0], lane); });
}

template <Source source>
constexpr auto shuffle = scoped<shuffleIn<source>>;

constexpr Semantics rows[] = {
    {CORE(ControlBarrier), scoped<controlBarrier>},
    {CORE(MemoryBarrier), memoryBarrier},

    {CORE(GroupNonUniformElect), scoped<elect>},
    {CORE(GroupNonUniformAll), scoped<vote<Op::And>>},
    {CORE(GroupNonUniformAny), scoped<vote<Op::Or>>},
    {CORE(GroupNonUniformAllEqual), scoped<allEqual>},
    {CORE(GroupNonUniformBallot), scoped<ballot>},

    {CORE(GroupNonUniformBroadcast), shuffle<named>},
    {CORE(GroupNonUniformShuffle), shuffle<named>},
    {CORE(GroupNonUniformShuffleXor), shuffle<relative<Op::Xor>>},
    {CORE(GroupNonUniformShuffleUp), shuffle<relative<Op::Sub>>},
    {CORE(GroupNonUniformShuffleDown), shuffle<relative<Op::Add>>},
    {CORE(GroupNonUniformQuadSwap), shuffle<acrossQuad>},
    {CORE(GroupNonUniformRotateKHR), shuffle<rotated>},
    {CORE(GroupBroadcast), shuffle<named>},

    {CORE(GroupNonUniformIAdd), reduce<Op::Add>},
    {CORE(GroupNonUniformIMul), reduce<Op::Mul>},
    {CORE(GroupNonUniformSMin), reduce<Op::MinS>},
    {CORE(GroupNonUniformUMin), reduce<Op::MinU>},
    {CORE(GroupNonUniformSMax), reduce<Op::MaxS>},
    {CORE(GroupNonUniformUMax), reduce<Op::MaxU>},
    {CORE(GroupNonUniformFAdd), reduce<Op::FAdd>},
    {CORE(GroupNonUniformFMul), reduce<Op::FMul>},
    {CORE(GroupNonUniformFMin), reduce<Op::MinNum>},
    {CORE(GroupNonUniformFMax), reduce<Op::MaxNum>},
    {CORE(GroupNonUniformBitwiseAnd), reduce<Op::And>},
    {CORE(GroupNonUniformBitwiseOr), reduce<Op::Or>},
    {CORE(GroupNonUniformBitwiseXor), reduce<Op::Xor>},
    {CORE(GroupNonUniformLogicalAnd), reduce<Op::And>},
    {CORE(GroupNonUniformLogicalOr), reduce<Op::Or>},
    {CORE(GroupNonUniformLogicalXor), reduce<Op::Xor>},

    {CORE(GroupIAdd), reduce<Op::Add>},
    {CORE(GroupSMin), reduce<Op::MinS>},
    {CORE(GroupUMin), reduce<Op::MinU>},
    {CORE(GroupSMax), reduce<Op::MaxS>},
    {CORE(GroupUMax), reduce<Op::MaxU>},
    {CORE(GroupFAdd), reduce<Op::FAdd>},
    {CORE(GroupFMin), reduce<Op::MinNum>},
    {CORE(GroupFMax), reduce<Op::MaxNum>},
    {"spirv.KHR.GroupIMul", static_cast<uint32_t>(spv::Op::OpGroupIMulKHR),
     reduce<Op::Mul>},
    {"spirv.KHR.GroupFMul", static_cast<uint32_t>(spv::Op::OpGroupFMulKHR),
     reduce<Op::FMul>},
};

} // namespace

ArrayRef<Semantics> groupRows() { return rows; }

} // namespace phifuzz::spirv
