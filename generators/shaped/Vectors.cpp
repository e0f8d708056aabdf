// The vector ops that compute or rearrange.

#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {
namespace {

using enum Shaped::Kind;

/// A vector, or for no dimensions most often a scalar.
Shaped orScalar(Program &p, const Shaped &type) {
  return type.rank() == 0 && p.choices.percent(85) ? type.scalar() : type;
}

std::string drawKind(Program &p, Element element) {
  StringRef kind = "add";
  if (p.choices.percent(60))
    kind = element.isFloat() ? p.choices.pick({"mul", "minnumf", "maxnumf",
                                               "minimumf", "maximumf"})
                             : p.choices.pick({"mul", "minsi", "minui", "maxsi",
                                               "maxui", "and", "or", "xor"});
  return cat('<', kind, '>');
}

/// Defines the result of `op`, perhaps under a mask of that shape.
void defineMasked(Program &p, const Shaped &type, const Shape &shape,
                  const std::string &op) {
  if (shape.empty() || !p.choices.percent(30) ||
      !p.choices.takeCommon("vector.mask")) {
    p.define(type, op);
    return;
  }
  Item mask = p.mask(shape);
  p.define(type, "vector.mask ", mask.name, " { ", op, " } : ", mask.type.str(),
           " -> ", type.str());
}

/// The value broadcast to `type`, from fewer or shorter dimensions.
Item broadcastTo(Program &p, const Shaped &type) {
  Shape shape(
      ArrayRef(type.shape).take_back(p.choices.between(0, type.rank())));
  for (int64_t &extent : shape)
    extent = p.choices.percent(25) ? 1 : extent;
  Item from = p.obtain(orScalar(p, type.with(shape)));
  return {p.out.define("vector.broadcast ", from.typed(), " to ", type.str()),
          type};
}

Item transpose(Program &p, const Item &v, const Shape &order) {
  Shaped type = v.type.select(order);
  return {p.out.define("vector.transpose ", v.name, ", [", commas(order),
                       "] : ", v.type.str(), " to ", type.str()),
          type};
}

/// A value of `type` that one of the ops made which patterns look through.
Item operand(Program &p, const Shaped &type) {
  if (type.kind != Vector || p.choices.percent(55))
    return p.obtain(type);
  if (p.choices.percent(45))
    return broadcastTo(p, type);
  Shape order = permutation(p.choices, type.rank()), inverse(order.size());
  for (auto [i, dim] : llvm::enumerate(order))
    inverse[dim] = i;
  Item before = type.rank() == 2 && p.choices.percent(40)
                    ? broadcastTo(p, type.select(inverse))
                    : p.obtain(type.select(inverse));
  return transpose(p, before, order);
}

void writeBroadcast(Program &p) {
  Item from = p.source(p.choices.percent(25) ? Shaped::Scalar : Vector, 0, 2);
  if (from.type.element.isComplex())
    return;
  Shaped type = vectorOf(from.type.element, from.type.shape);
  for (int64_t &extent : type.shape)
    extent = extent == 1 ? p.drawExtent() : extent;
  for (int64_t added = p.choices.between(0, 3 - type.rank());
       added && volumeOf(type.shape) < 32; --added)
    type.shape.insert(type.shape.begin(), p.drawExtent());
  p.define(type, "vector.broadcast ", from.typed(), " to ", type.str());
}

void writeAlike(Program &p) {
  Shaped type = p.drawType(Vector, 1, 3);
  Item a = operand(p, type);
  p.add(combine(p, a, operand(p, type)));
}

void writeTranspose(Program &p) {
  Item v = p.source(Vector, p.choices.percent(90) ? 2 : 0, 4);
  p.add(transpose(p, v, permutation(p.choices, v.type.rank())));
}

void writeShapeCast(Program &p) {
  Item v = p.source(Vector);
  Shaped type = v.type.with(
      refactor(p.choices, volumeOf(v.type.shape), p.choices.between(0, 3)));
  if (p.choices.percent(35)) {
    type = v.type;
    llvm::erase(type.shape, 1);
    if (p.choices.percent(60))
      type.shape.insert(type.shape.begin() + p.choices.between(0, type.rank()),
                        1);
  }
  p.define(type, "vector.shape_cast ", v.typed(), " to ", type.str());
}

void writeBitcast(Program &p) {
  Item v = p.source(Vector);
  Shaped type =
      v.type.of(p.choices.percent(50)
                    ? p.drawElement()
                    : p.choices.pick({byte, word, {"i16"}, {"i64"}, {"f16"}}));
  int64_t bits =
      (v.type.rank() ? v.type.shape.back() : 1) * v.type.element.width();
  unsigned width = type.element.width();
  if (type.element.isIndex() || type.element.isComplex() ||
      v.type.element.isIndex() || bits % width ||
      (type.rank() == 0 && bits != width))
    return;
  if (type.rank())
    type.shape.back() = bits / width;
  p.define(type, "vector.bitcast ", v.typed(), " to ", type.str());
}

/// `[1, %i]`, and the type of the part that it names.
std::pair<std::string, Shaped> drawPosition(Program &p, const Shaped &type) {
  size_t length =
      p.choices.percent(45) ? type.rank() : p.choices.between(0, type.rank());
  llvm::SmallVector<std::string> position;
  for (int64_t extent : ArrayRef(type.shape).take_front(length))
    position.push_back(p.choices.percent(20)  ? p.upTo(extent - 1)
                       : p.choices.percent(2) ? "-1"
                                              : cat(p.choices.below(extent)));
  Shaped part = type.with(Shape(ArrayRef(type.shape).drop_front(length)));
  return {cat('[', commas(position), ']'), part.rank() ? part : part.scalar()};
}

void writeExtract(Program &p) {
  Item v = p.source(Vector);
  auto [position, part] = drawPosition(p, v.type);
  p.define(part, "vector.extract ", v.name, position, " : ", part.str(),
           " from ", v.type.str());
}

void writeInsert(Program &p) {
  Item v = p.source(Vector);
  for (int64_t links = p.choices.pick({1, 1, 2, 4}); links; --links) {
    auto [position, part] = drawPosition(p, v.type);
    Item value = p.obtain(part);
    v.name = p.out.define("vector.insert ", value.name, ", ", v.name, position,
                          " : ", part.str(), " into ", v.type.str());
  }
  p.add(v);
}

void writeExtractSlice(Program &p) {
  Item v = p.source(Vector, 1);
  Shaped type = v.type;
  Shape offsets(p.choices.between(1, type.rank())), sizes;
  for (auto [offset, extent] : llvm::zip(offsets, type.shape)) {
    sizes.push_back(p.choices.between(1, extent));
    offset = p.choices.between(0, extent - sizes.back());
    extent = sizes.back();
  }
  p.define(type, "vector.extract_strided_slice ", v.name, " {offsets = [",
           commas(offsets), "], sizes = [", commas(sizes), "], strides = [",
           commas(Shape(sizes.size(), 1)), "]} : ", v.type.str(), " to ",
           type.str());
}

void writeInsertSlice(Program &p) {
  Item v = p.source(Vector, 1);
  size_t dropped = p.choices.below(v.type.rank());
  Shape offsets, sizes;
  for (auto [dim, extent] : llvm::enumerate(v.type.shape)) {
    int64_t size = dim < dropped ? 1 : p.choices.between(1, extent);
    offsets.push_back(p.choices.between(0, extent - size));
    if (dim >= dropped)
      sizes.push_back(size);
  }
  Item part = p.obtain(v.type.with(sizes));
  p.define(v.type, "vector.insert_strided_slice ", part.name, ", ", v.name,
           " {offsets = [", commas(offsets), "], strides = [",
           commas(Shape(sizes.size(), 1)), "]} : ", part.type.str(), " into ",
           v.type.str());
}

void writeShuffle(Program &p) {
  Item a = p.source(Vector);
  Shaped other = a.type, type = a.type.rank() ? a.type : a.type.with({1});
  if (other.rank() && p.choices.percent(50))
    other.shape[0] = p.drawExtent();
  Item b = p.obtain(other);
  int64_t parts = other.rank() ? a.type.shape[0] + other.shape[0] : 2;
  Shape lanes(type.shape[0] = p.drawExtent());
  for (int64_t &lane : lanes)
    lane = p.choices.percent(8) ? -1
                                : static_cast<int64_t>(p.choices.below(parts));
  p.define(type, "vector.shuffle ", a.name, ", ", b.name, " [", commas(lanes),
           "] : ", typesOf({a, b}));
}

void writeInterleave(Program &p) {
  Item a = p.source(Vector), b = p.obtain(a.type);
  Shaped type = a.type.rank() ? a.type : a.type.with({1});
  type.shape.back() *= 2;
  p.define(type, "vector.interleave ", a.name, ", ", b.typed(), " -> ",
           type.str());
}

void writeDeinterleave(Program &p) {
  Item v = p.source(Vector, 1);
  if (v.type.shape.back() % 2)
    return;
  Shaped type = v.type;
  type.shape.back() /= 2;
  Items halves = {p.add({p.out.value(), type}), p.add({p.out.value(), type})};
  p.out.line(namesOf(halves), " = vector.deinterleave ", v.typed(), " -> ",
             type.str());
}

void writeFromElements(Program &p) {
  Item v = p.source(Vector);
  if (volumeOf(v.type.shape) > 12)
    return;
  Items lanes(volumeOf(v.type.shape));
  for (Item &lane : lanes)
    lane = {p.out.value(), v.type.scalar()};
  p.out.line(namesOf(lanes), " = vector.to_elements ", v.typed());
  if (p.choices.percent(60))
    p.choices.shuffle(lanes);
  for (Item &lane : lanes)
    if (p.choices.percent(15))
      lane = p.obtain(lane.type);
  Shaped type =
      v.type.with(refactor(p.choices, lanes.size(), p.choices.between(0, 3)));
  p.define(type, "vector.from_elements ", namesOf(lanes), " : ", type.str());
}

void writeStep(Program &p) {
  Shaped type = vectorOf(index, {p.drawExtent()});
  Item step{p.out.define("vector.step : ", type.str()), type};
  if (p.choices.percent(50)) {
    p.add(convert(p, step, p.plan.elements.front()));
    return;
  }
  Items sides = {step, p.splat(type, p.choices.between(0, 5))};
  p.choices.shuffle(sides);
  p.define(type.of(boolean), "arith.cmpi ",
           p.choices.pick({"ult", "ule", "ugt", "uge", "slt"}), ", ",
           namesOf(sides), " : ", type.str());
}

void writeMask(Program &p) { p.add(p.mask(p.drawType(Vector).shape)); }

void writeFma(Program &p) {
  Item a = p.source(Vector);
  if (a.type.element.isFloat())
    p.define(a.type, "vector.fma ",
             namesOf({a, p.obtain(a.type), p.obtain(a.type)}), " : ",
             a.type.str());
}

void writeReduction(Program &p) {
  Item v = p.source(Vector, 0, 1);
  Shaped type = v.type.scalar();
  std::string kind = drawKind(p, type.element);
  std::string acc = p.choices.percent(50) ? ", " + p.obtain(type).name : "";
  defineMasked(p, type, v.type.shape,
               cat("vector.reduction ", kind, ", ", v.name, acc, " : ",
                   v.type.str(), " into ", type.str()));
}

void writeMultiReduction(Program &p) {
  Item v = p.source(Vector, 1);
  if (p.choices.percent(30))
    v.name =
        p.out.define(v.type.element.isFloat() ? "arith.mulf " : "arith.muli ",
                     v.name, ", ", operand(p, v.type).typed());
  Shape reduced = subset(p.choices, v.type.rank()), kept = iota(v.type.rank());
  llvm::erase_if(kept,
                 [&](int64_t dim) { return llvm::is_contained(reduced, dim); });
  Item acc = p.obtain(kept.empty() ? v.type.scalar() : v.type.select(kept));
  std::string kind = drawKind(p, v.type.element);
  defineMasked(p, acc.type, v.type.shape,
               cat("vector.multi_reduction ", kind, ", ", v.name, ", ",
                   acc.name, " [", commas(reduced), "] : ", v.type.str(),
                   " to ", acc.type.str()));
}

void writeOuterProduct(Program &p) {
  Item a = p.source(Vector, 1, 1);
  Item b = p.obtain(p.choices.percent(25) ? a.type.scalar()
                                          : a.type.with({p.drawExtent()}));
  Shaped type = a.type;
  type.shape.append(b.type.shape);
  std::string acc;
  if (p.choices.percent(75)) {
    acc = ", " + p.obtain(type).name;
    acc += cat(" {kind = #vector.kind", drawKind(p, type.element), '}');
  }
  defineMasked(p, type, acc.empty() ? Shape() : type.shape,
               cat("vector.outerproduct ", a.name, ", ", b.name, acc, " : ",
                   typesOf({a, b})));
}

void writeScan(Program &p) {
  Item v = p.source(Vector, 1);
  size_t axis = p.choices.below(v.type.rank());
  Shaped row = v.type;
  row.shape.erase(row.shape.begin() + axis);
  Item initial = p.obtain(row);
  std::string kind = drawKind(p, row.element);
  Items results = {p.add({p.out.value(), row}), p.add({p.out.value(), v.type})};
  p.out.line(results[1].name, ", ", results[0].name, " = vector.scan ", kind,
             ", ", v.name, ", ", initial.name,
             " {inclusive = ", p.choices.pick({"true", "false"}),
             ", reduction_dim = ", axis, " : i64} : ", typesOf({v, initial}));
}

/// A factor of a contraction, perhaps of a narrower type that it or an op
/// before it widens.
Item drawFactor(Program &p, const Shaped &type, Element narrow,
                bool isWidenedFirst) {
  Item factor = operand(p, type.of(narrow));
  return isWidenedFirst ? convert(p, factor, type.element) : factor;
}

void writeContraction(Program &p) {
  Choices &choices = p.choices;
  // Each loop is a batch, a row, a column or a sum.
  StringRef roles = choices.pick({"mnk", "mnk", "mnk", "mk", "nk", "k", "bmnk",
                                  "bk", "mkk", "kmn", "mnkk", "bmk"});
  Shaped space = vectorOf(p.drawType(Vector).element, Shape(roles.size()));
  std::array<Shape, 3> dims;
  std::vector<std::string> iterators, maps;
  for (auto [loop, role] : llvm::enumerate(roles)) {
    space.shape[loop] = std::min<int64_t>(p.drawExtent(), 4);
    iterators.emplace_back(role == 'k' ? "\"reduction\"" : "\"parallel\"");
    for (auto [own, absent] : llvm::zip(dims, StringRef("nmk")))
      if (role != absent)
        own.push_back(loop);
  }
  for (Shape &own : dims) {
    if (choices.percent(50))
      choices.shuffle(own);
    maps.push_back(mapOf(roles.size(), own));
  }
  Element narrow = space.element;
  if (narrow.width() == 32 && choices.percent(30))
    narrow = narrow.isFloat() ? Element{"f16"} : byte;
  bool isWidenedFirst = choices.percent(60);
  Items operands = {
      drawFactor(p, space.select(dims[0]), narrow, isWidenedFirst),
      drawFactor(p, space.select(dims[1]), narrow, isWidenedFirst),
      p.obtain(dims[2].empty() ? space.scalar() : space.select(dims[2]))};
  std::string kind = choices.percent(70) ? "<add>" : drawKind(p, space.element);
  defineMasked(p, operands[2].type, space.shape,
               cat("vector.contract {indexing_maps = [", commas(maps),
                   "], iterator_types = [", commas(iterators),
                   "], kind = #vector.kind", kind, "} ", namesOf(operands),
                   " : ", typesOf(ArrayRef(operands).drop_back()), " into ",
                   operands[2].type.str()));
}

void writePrint(Program &p) {
  p.out.line("vector.print ", p.source(Vector, 0, 2).typed());
}

} // namespace

Statements vectorStatements() {
  return {{"arith.addi", 10, [](Program &p) { writeElementwise(p, Vector); }},
          {"arith.muli", 3, writeAlike},
          {"vector.bitcast", 4, writeBitcast},
          {"vector.broadcast", 6, writeBroadcast},
          {"vector.contract", 6, writeContraction},
          {"vector.create_mask", 2, writeMask},
          {"vector.deinterleave", 2, writeDeinterleave},
          {"vector.extract", 8, writeExtract},
          {"vector.extract_strided_slice", 5, writeExtractSlice},
          {"vector.fma", 2, writeFma},
          {"vector.from_elements", 4, writeFromElements},
          {"vector.insert", 5, writeInsert},
          {"vector.insert_strided_slice", 4, writeInsertSlice},
          {"vector.interleave", 2, writeInterleave},
          {"vector.multi_reduction", 5, writeMultiReduction},
          {"vector.outerproduct", 3, writeOuterProduct},
          {"vector.print", 1, writePrint},
          {"vector.reduction", 5, writeReduction},
          {"vector.scan", 2, writeScan},
          {"vector.shape_cast", 7, writeShapeCast},
          {"vector.shuffle", 4, writeShuffle},
          {"vector.step", 1, writeStep},
          {"vector.transpose", 6, writeTranspose}};
}

} // namespace phifuzz::gen::shaped
