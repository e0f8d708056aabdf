// The vector ops that read and write tensors and memrefs.

#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {
namespace {

/// One place in memory, with the vector that is read or written there.
class Transfer {
public:
  Transfer(Program &p, const Item &memory, bool mayBroadcast) : p(p) {
    Choices &choices = p.choices;
    const Shaped &type = memory.type;
    size_t rank =
        choices.percent(50) ? type.rank() : choices.between(0, type.rank());
    dims = choices.percent(60) ? iota(type.rank())
                               : permutation(choices, type.rank());
    dims.erase(dims.begin(), dims.end() - rank);
    if (mayBroadcast && rank < 3 && choices.percent(20))
      dims.insert(dims.begin() + choices.between(0, rank), open);
    vector = vectorOf(type.element, Shape(dims.size()));
    Shape room = type.shape;
    bool isWhole = choices.percent(35);
    for (auto [dim, extent] : llvm::zip(dims, vector.shape)) {
      bool isInside = dim == open || isWhole || choices.percent(60);
      extent = dim == open || !isInside ? p.drawExtent()
               : isWhole                ? type.shape[dim]
                                        : choices.between(1, type.shape[dim]);
      inBounds.emplace_back(
          isInside && (dim == open || choices.percent(80)) ? "true" : "false");
      if (dim != open && isInside)
        room[dim] -= extent - 1;
    }
    indices = subscripts(p, type.with(room));
  }

  Item read(const Item &memory) {
    Item padding = p.choices.percent(50) ? p.splat(vector.scalar(), 0)
                                         : p.fresh(vector.scalar());
    return write(
        cat("vector.transfer_read ", memory.name, indices, ", ", padding.name),
        cat(memory.type.str(), ", ", vector.str()), memory, &vector);
  }

  /// Gives the memory afterwards.
  Item write(const Item &memory, const Item &value) {
    bool isTensor = memory.type.kind == Shaped::Tensor;
    return write(
        cat("vector.transfer_write ", value.name, ", ", memory.name, indices),
        typesOf({value, memory}), memory, isTensor ? &memory.type : nullptr);
  }

  bool broadcasts() const { return llvm::is_contained(dims, open); }

  Shaped vector;

private:
  /// A mask's dimensions are in the memory's order, without broadcasts.
  Shape maskShape(size_t rank) const {
    Shape shape;
    for (int64_t dim : iota(rank))
      if (const auto *place = llvm::find(dims, dim); place != dims.end())
        shape.push_back(vector.shape[place - dims.begin()]);
    return shape;
  }

  Item write(std::string op, StringRef types, const Item &memory,
             const Shaped *result) {
    Shape shape = maskShape(memory.type.rank());
    std::optional<Item> mask;
    if (!shape.empty() && p.choices.percent(35))
      mask = p.mask(shape);
    bool isAround =
        mask && p.choices.percent(50) && p.choices.takeCommon("vector.mask");
    if (mask && !isAround)
      op += ", " + mask->name;
    appendAll(op, " {in_bounds = [", commas(inBounds),
              "], permutation_map = ", mapOf(memory.type.rank(), dims),
              "} : ", types);
    if (isAround)
      op = cat("vector.mask ", mask->name, " { ", op, " } : ", mask->type.str(),
               result ? " -> " + result->str() : "");
    if (result)
      return {p.out.define(op), *result};
    p.out.line(op);
    return memory;
  }

  Program &p;
  Shape dims;
  std::vector<std::string> inBounds;
  std::string indices;
};

std::optional<Item> drawMemory(Program &p, Shaped::Kind kind,
                               size_t leastRank) {
  Item memory = p.source(kind, leastRank);
  return memory.type.element.isComplex() ? std::nullopt : std::optional(memory);
}

/// One to three transfers at one place, as forwarding and hoisting look for.
void writeTransfers(Program &p) {
  std::optional<Item> memory = drawMemory(p, p.drawMemory(), 0);
  if (!memory)
    return;
  Transfer place(p, *memory, /*mayBroadcast=*/true);
  std::optional<Item> value;
  bool isChanged = false;
  for (int64_t count = p.choices.pick({1, 1, 2, 2, 3}); count; --count) {
    if (place.broadcasts() || (!value && p.choices.percent(55))) {
      value = p.add(place.read(*memory));
      continue;
    }
    if (!value)
      value = p.obtain(place.vector);
    p.use(*value);
    if (p.choices.percent(40))
      value = combine(p, *value, p.obtain(place.vector));
    if (!isChanged && p.choices.percent(35))
      memory = p.obtain(memory->type);
    memory = place.write(*memory, *value);
    value.reset();
    isChanged = true;
  }
  if (isChanged && memory->type.kind == Shaped::Tensor)
    p.add(*memory);
}

/// A memref whose last dimension is contiguous, as all but transfers need.
std::optional<Item> drawContiguous(Program &p, size_t leastRank) {
  std::optional<Item> memory = drawMemory(p, Shaped::MemRef, leastRank);
  return memory && memory->type.rank() && memory->type.stated().back() != 1
             ? std::nullopt
             : memory;
}

/// A vector that fits into the last dimensions of a memory.
Shaped drawBlock(Program &p, const Shaped &memory, size_t mostRank) {
  size_t rank = std::min<size_t>(
      {p.choices.pick({1U, 1U, 2U, 3U}), mostRank, memory.rank()});
  Shaped vector =
      vectorOf(memory.element, Shape(ArrayRef(memory.shape).take_back(rank)));
  for (int64_t &extent : vector.shape)
    extent = p.choices.percent(40) ? extent : p.choices.between(1, extent);
  return vector;
}

void writeLoadOrStore(Program &p) {
  std::optional<Item> memory = drawContiguous(p, 0);
  if (!memory)
    return;
  Shaped vector = drawBlock(p, memory->type, 3);
  std::string place = memory->name + subscripts(p, memory->type, vector.shape);
  std::string types = cat(" : ", memory->type.str(), ", ", vector.str());
  if (p.choices.percent(50))
    p.define(vector, "vector.load ", place, types);
  else
    p.out.line("vector.store ", p.obtain(vector).name, ", ", place, types);
}

template <bool IsCompressed>
void writeMaskedAccess(Program &p) {
  std::optional<Item> memory = drawContiguous(p, 1);
  if (!memory)
    return;
  Shaped vector =
      drawBlock(p, memory->type, IsCompressed || p.choices.percent(80) ? 1 : 3);
  std::string place = memory->name + subscripts(p, memory->type, vector.shape);
  Items rest = {p.mask(vector.shape), p.obtain(vector)};
  std::string operands = cat(place, ", ", namesOf(rest), " : ",
                             memory->type.str(), ", ", typesOf(rest));
  if (p.choices.percent(50))
    p.define(vector, IsCompressed ? "vector.expandload " : "vector.maskedload ",
             operands, " into ", vector.str());
  else
    p.out.line(IsCompressed ? "vector.compressstore " : "vector.maskedstore ",
               operands);
}

/// Distances below `limit`. Those of a scatter differ.
Item drawDistances(Program &p, const Shape &shape, int64_t limit,
                   bool areDistinct) {
  Shaped type = vectorOf(p.choices.pick({index, index, word, byte}), shape);
  if (!areDistinct && p.choices.percent(40)) {
    Items operands = {p.argument(type), p.splat(type, limit)};
    return {p.out.define("arith.remui ", namesOf(operands), " : ", type.str()),
            type};
  }
  Shape order =
      p.choices.percent(30) ? iota(limit) : permutation(p.choices, limit);
  Shaped flat = type.with({volumeOf(shape)});
  Shape lanes(flat.shape[0]);
  for (auto [i, lane] : llvm::enumerate(lanes))
    lane = order[i % limit];
  Item listed = p.constant(flat, cat("dense<[", commas(lanes), "]>"));
  if (flat == type)
    return listed;
  return {
      p.out.define("vector.shape_cast ", listed.typed(), " to ", type.str()),
      type};
}

template <bool Scatters>
void writeIndexed(Program &p) {
  std::optional<Item> memory = drawMemory(p, p.drawMemory(), 1);
  if (!memory || (memory->type.kind == Shaped::MemRef &&
                  memory->type.stated().back() != 1))
    return;
  int64_t reach = p.choices.between(1, memory->type.shape.back());
  Shape shape =
      Scatters ? refactor(p.choices, p.choices.between(1, reach),
                          p.choices.pick({1, 1, 2, 3}))
               : p.drawType(Shaped::Vector, 1, p.choices.pick({1, 2, 3})).shape;
  if (volumeOf(shape) > 16)
    return;
  std::string place = memory->name + subscripts(p, memory->type, reach);
  Items rest = {drawDistances(p, shape, reach, Scatters), p.mask(shape),
                p.obtain(vectorOf(memory->type.element, shape))};
  std::string operands = cat(place, " [", rest[0].name, "], ",
                             namesOf(ArrayRef(rest).drop_front()), " : ",
                             memory->type.str(), ", ", typesOf(rest));
  if (!Scatters && p.choices.percent(15) &&
      p.choices.takeCommon("vector.mask")) {
    Item around = p.mask(shape);
    p.define(rest[2].type, "vector.mask ", around.name, " { vector.gather ",
             operands, " into ", rest[2].type.str(), " } : ", around.type.str(),
             " -> ", rest[2].type.str());
  } else if (!Scatters)
    p.define(rest[2].type, "vector.gather ", operands, " into ",
             rest[2].type.str());
  else if (memory->type.kind == Shaped::Tensor)
    p.define(memory->type, "vector.scatter ", operands, " -> ",
             memory->type.str());
  else
    p.out.line("vector.scatter ", operands);
}

template <void (*Write)(Program &)>
void ifBuffers(Program &p) {
  if (llvm::is_contained(p.plan.memories, Shaped::MemRef))
    Write(p);
}

} // namespace

Statements accessStatements() {
  return {{"vector.transfer_read", 14, writeTransfers},
          {"vector.transfer_write", 14, writeTransfers},
          {"vector.load", 9, ifBuffers<writeLoadOrStore>},
          {"vector.maskedload", 5, ifBuffers<writeMaskedAccess<false>>},
          {"vector.expandload", 2, ifBuffers<writeMaskedAccess<true>>},
          {"vector.gather", 4, writeIndexed<false>},
          {"vector.scatter", 2, writeIndexed<true>}};
}

} // namespace phifuzz::gen::shaped
