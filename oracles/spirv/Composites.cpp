// Instructions that only rearrange lanes.

#include "oracles/spirv/Rows.h"

namespace phifuzz::spirv {
namespace {

using machine::Cause;
using machine::Value;

Lanes undefinedValue(const Site &site) {
  Regs lanes;
  site.result.forEachLane([&](Type type, uint64_t) {
    lanes.push_back(site.builder.constant(type, Value::undefined(type)));
  });
  return lanes;
}

Lanes concatenate(const Site &site) {
  Regs lanes;
  for (const Object &operand : site.operands) {
    lanes.append(operand.regs);
    if (lanes.size() > site.result.lanes)
      return std::nullopt;
  }
  return lanes;
}

/// The part of a composite that literal indices name.
std::optional<TypeLayout::Member> findPart(const TypeLayout &whole,
                                           ArrayRef<uint32_t> indices) {
  TypeLayout::Member found{&whole, 0};
  for (uint32_t index : indices) {
    if (index >= found.shape->count)
      return std::nullopt;
    TypeLayout::Member part = found.shape->part(index);
    found = {part.shape, found.offset + part.offset,
             found.firstLane + part.firstLane};
  }
  return found;
}

Lanes extract(const Site &site) {
  const Object &whole = site.operands[0];
  std::optional<TypeLayout::Member> part =
      findPart(*whole.shape, site.literals);
  if (!part)
    return std::nullopt;
  return Regs(ArrayRef(whole.regs).slice(part->firstLane, part->shape->lanes));
}

Lanes insert(const Site &site) {
  const Regs &inserted = site.operands[0].regs;
  const Object &whole = site.operands[1];
  std::optional<TypeLayout::Member> part =
      findPart(*whole.shape, site.literals);
  if (!part || part->shape->lanes != inserted.size())
    return std::nullopt;
  Regs lanes = whole.regs;
  llvm::copy(inserted, lanes.begin() + part->firstLane);
  return lanes;
}

Lanes shuffle(const Site &site) {
  constexpr uint32_t noSource = 0xffffffff;
  Regs sources = site.operands[0].regs;
  sources.append(site.operands[1].regs);
  Type type = site.result.scalar;
  Regs lanes;
  for (uint32_t source : site.literals) {
    if (source == noSource)
      lanes.push_back(site.builder.constant(type, Value::undefined(type)));
    else if (source < sources.size())
      lanes.push_back(sources[source]);
    else
      return std::nullopt;
  }
  return lanes;
}

Lanes extractDynamic(const Site &site) {
  Value outside = Value::undefined(site.result.scalar, Cause::OutOfBounds);
  return Regs{site.builder.pick(site.operands[0].regs, site.lane(1), outside)};
}

/// An index out of range leaves the whole vector undefined.
Lanes insertDynamic(const Site &site) {
  Regs lanes = site.operands[0].regs;
  Reg index = site.lane(2);
  Reg inRange = site.emit(Op::LtU, {index, site.integer(index, lanes.size())});
  for (auto [position, lane] : llvm::enumerate(lanes)) {
    Reg isChosen = site.emit(Op::Eq, {index, site.integer(index, position)});
    lane = site.undefinedUnless(
        inRange, site.emit(Op::Select, {isChosen, site.lane(1), lane}));
  }
  return lanes;
}

/// A cast between pointers keeps the address.
Lanes bitcast(const Site &site) {
  const Object &from = site.operands[0];
  if (from.shape->kind == TypeLayout::Pointer ||
      site.result.kind == TypeLayout::Pointer)
    return from.regs;
  if (from.shape->kind == TypeLayout::Struct || from.shape->depth > 1 ||
      from.regs.size() * from.shape->scalar.width !=
          site.result.lanes * site.result.scalar.width)
    return std::nullopt;
  return site.builder.bitcast(from.regs, site.result.scalar);
}

constexpr Semantics rows[] = {
    {CORE(Undef), undefinedValue},
    {CORE(CompositeConstruct), concatenate},
    {CORE(CompositeExtract), extract},
    {CORE(CompositeInsert), insert},
    {CORE(VectorShuffle), shuffle},
    {CORE(VectorExtractDynamic), extractDynamic},
    {CORE(VectorInsertDynamic), insertDynamic},
    {CORE(Bitcast), bitcast},
    {BINARY_ONLY(CopyObject), concatenate},
};

} // namespace

ArrayRef<Semantics> compositeRows() { return rows; }

} // namespace phifuzz::spirv
