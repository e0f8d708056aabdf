// The tensor and bufferization dialects.

#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {
namespace {

using enum Shaped::Kind;

Item extractSlice(Program &p, const Item &whole, const Slice &slice) {
  return {p.out.define("tensor.extract_slice ", whole.name, slice.text, " : ",
                       whole.type.str(), " to ", slice.type.str()),
          slice.type};
}

void writeExtractSlice(Program &p) {
  Item whole = p.source(Tensor, 1, 4);
  p.add(extractSlice(p, whole, drawSlice(p, whole.type)));
}

/// The part is often one that was taken from there, or is taken again.
void writeInsertSlice(Program &p) {
  Item whole = p.source(Tensor, 1);
  Slice slice = drawSlice(p, whole.type);
  Item part = p.choices.percent(30)
                  ? extractSlice(p, p.obtain(whole.type), slice)
                  : p.obtain(slice.type);
  if (part.type.rank() && p.choices.percent(25)) {
    Slice inner = drawSlice(p, part.type);
    Item piece = p.obtain(inner.type);
    part.name = p.out.define("tensor.insert_slice ", piece.name, " into ",
                             part.name, inner.text, " : ", piece.type.str(),
                             " into ", part.type.str());
  }
  Item result = p.define(whole.type, "tensor.insert_slice ", part.name,
                         " into ", whole.name, slice.text, " : ",
                         part.type.str(), " into ", whole.type.str());
  if (p.choices.percent(20))
    p.add(extractSlice(p, result, slice));
}

/// A region that yields one element for each position.
void writeElements(Program &p, const Shaped &type, bool usesPosition) {
  Items position(type.rank());
  llvm::SmallVector<std::string> declared;
  for (Item &subscript : position) {
    subscript = {p.out.value(), {Shaped::Scalar, index}};
    declared.push_back(subscript.name + ": index");
  }
  p.out.label("^bb0(", commas(declared), "):");
  p.within([&] {
    Item value = usesPosition && type.rank()
                     ? convert(p, p.choices.pick(position), type.element)
                 : p.choices.percent(60)
                     ? p.splat(type.scalar(), p.choices.pick({0, 0, 1, 7}))
                     : p.obtain(type.scalar());
    p.out.line("tensor.yield ", value.typed());
  });
}

void writePad(Program &p) {
  Item from = p.source(Tensor, 1);
  Shaped type = from.type;
  std::array<std::vector<std::string>, 2> sides;
  bool isHighOnly = p.choices.percent(40);
  for (auto [dim, extent] : llvm::enumerate(type.shape))
    for (auto [side, amounts] : llvm::enumerate(sides)) {
      int64_t amount =
          isHighOnly && side == 0 ? 0 : p.choices.pick({0, 0, 1, 2});
      bool isOpen = p.choices.percent(p.plan.dynamicPercent / 2);
      amounts.push_back(isOpen ? p.hidden(amount) : cat(amount));
      type.dynamic |= isOpen << dim;
      extent += amount;
    }
  Item result{p.out.value(), type};
  p.out.open(result.name, " = tensor.pad ", from.name,
             p.choices.percent(15) ? " nofold" : "", " low[", commas(sides[0]),
             "] high[", commas(sides[1]), "] {");
  writeElements(p, type, p.choices.percent(15));
  p.out.close("} : ", from.type.str(), " to ", type.str());
  p.add(result);
}

void writeGenerate(Program &p) {
  Item result{p.out.value(), p.drawType(Tensor)};
  p.out.open(result.name, " = tensor.generate ", p.dynamicSizes(result.type),
             " {");
  writeElements(p, result.type, p.choices.percent(60));
  p.out.close("} : ", result.type.str());
  p.add(result);
}

void writeConcat(Program &p) {
  Items parts = {p.source(Tensor, 1)};
  Shaped type = parts[0].type;
  size_t dim = p.choices.below(type.rank());
  for (int64_t more = p.choices.between(0, 2); more; --more) {
    Shaped other = parts[0].type;
    other.shape[dim] = p.drawExtent();
    parts.push_back(p.obtain(other));
    type.shape[dim] += other.shape[dim];
  }
  p.choices.shuffle(parts);
  type = p.loosened(type);
  p.define(type, "tensor.concat dim(", dim, ") ", namesOf(parts), " : (",
           typesOf(parts), ") -> ", type.str());
}

void writeExtract(Program &p) {
  Item from = p.source(Tensor, 0, 4);
  p.define(from.type.scalar(), "tensor.extract ", from.name,
           subscripts(p, from.type), " : ", from.type.str());
}

void writeInsert(Program &p) {
  Item whole = p.source(Tensor), value = p.obtain(whole.type.scalar());
  p.define(whole.type, "tensor.insert ", value.name, " into ", whole.name,
           subscripts(p, whole.type), " : ", whole.type.str());
}

void writeFromElements(Program &p) {
  Shaped type = p.drawType(Tensor);
  type =
      type.with(refactor(p.choices, p.choices.pick({1, 2, 4, 6}), type.rank()));
  Items elements(volumeOf(type.shape));
  for (Item &element : elements)
    element = p.obtain(type.scalar());
  p.define(type, "tensor.from_elements ", namesOf(elements), " : ", type.str());
}

void writeSplat(Program &p) {
  Shaped type = p.drawType(Tensor);
  Item value = p.obtain(type.scalar());
  std::string sizes = type.dynamic ? cat('[', p.dynamicSizes(type), ']') : "";
  p.define(type, "tensor.splat ", value.name, sizes, " : ", type.str());
}

void writeEmpty(Program &p) {
  Shaped type = p.drawType(Tensor);
  p.define(type,
           p.choices.percent(80) ? "tensor.empty("
                                 : "bufferization.alloc_tensor(",
           p.dynamicSizes(type), ") : ", type.str());
}

/// Only what nothing else names may be freed.
void writeDeallocation(Program &p) {
  Item from = p.source(Tensor);
  p.out.line("bufferization.dealloc_tensor ",
             p.out.define("bufferization.alloc_tensor() copy(", from.name,
                          ") : ", from.type.str()),
             " : ", from.type.str());
}

void writeDim(Program &p) {
  Item from = p.source(Tensor, 1, 5);
  p.define({Shaped::Scalar, index}, "tensor.dim ", from.name, ", ",
           p.upTo(from.type.rank() - 1), " : ", from.type.str());
}

void writeReshape(Program &p) {
  Item from = p.source(Tensor);
  Shaped type = p.loosened(from.type.with(
      refactor(p.choices, volumeOf(from.type.shape), p.choices.between(1, 3))));
  Shaped list{Tensor,
              p.choices.pick({index, word}),
              {static_cast<int64_t>(type.rank())}};
  Item shape = p.constant(list, cat("dense<[", commas(type.shape), "]>"));
  p.define(type, "tensor.reshape ", from.name, '(', shape.name, ") : (",
           typesOf({from, shape}), ") -> ", type.str());
}

void writeGatherOrScatter(Program &p) {
  Item whole = p.source(Tensor, 1);
  size_t dim = p.choices.below(whole.type.rank());
  Shape places = permutation(p.choices, whole.type.shape[dim]);
  places.resize(p.choices.between(1, places.size()));
  llvm::SmallVector<std::string> rows;
  for (int64_t place : places)
    rows.push_back(cat('[', place, ']'));
  Item list = p.constant({Tensor, index, {std::ssize(places), 1}},
                         cat("dense<[", commas(rows), "]>"));
  Shaped part = whole.type;
  part.shape[dim] = 1;
  part.dynamic = (part.dynamic & ~(1U << dim)) << 1;
  part.shape.insert(part.shape.begin(), places.size());
  if (p.choices.percent(50)) {
    p.define(part, "tensor.gather ", whole.name, '[', list.name,
             "] gather_dims([", dim, "])", p.choices.pick({"", " unique"}),
             " : (", typesOf({whole, list}), ") -> ", part.str());
    return;
  }
  Item values = p.obtain(part);
  p.define(whole.type, "tensor.scatter ", values.name, " into ", whole.name,
           '[', list.name, "] scatter_dims([", dim, "]) unique : (",
           typesOf({values, whole, list}), ") -> ", whole.type.str());
}

void writeCopy(Program &p) {
  Item from = p.source(Tensor);
  if (p.choices.percent(50)) {
    std::string hint = p.choices.percent(20) ? " size_hint=" + p.index(4) : "";
    p.define(from.type, "bufferization.alloc_tensor() copy(", from.name, ')',
             hint, " : ", from.type.str());
    return;
  }
  Item to{p.out.define("tensor.empty(", p.dynamicSizes(from.type),
                       ") : ", from.type.str()),
          from.type};
  p.define(to.type, "bufferization.materialize_in_destination ", from.name,
           " in ", to.name, " : (", typesOf({from, to}), ") -> ",
           to.type.str());
}

/// Each iteration replaces one row.
void writeForall(Program &p) {
  Item whole = p.source(Tensor, 1);
  Shaped row = whole.type;
  row.shape[0] = 1;
  row.dynamic &= ~1U;
  std::string i = p.out.value(), shared = p.out.value();
  std::vector<std::string> offsets(row.rank(), "0"), sizes;
  offsets[0] = i;
  for (auto [dim, extent] : llvm::enumerate(row.shape))
    sizes.push_back(row.isDynamic(dim) ? p.hidden(extent) : cat(extent));
  std::string slice = cat('[', commas(offsets), "] [", commas(sizes), "] [",
                          commas(Shape(row.rank(), 1)), ']');
  Item result{p.out.value(), whole.type};
  p.out.open(result.name, " = scf.forall (", i, ") in (",
             p.choices.between(1, whole.type.shape[0]), ") shared_outs(",
             shared, " = ", whole.name, ") -> (", whole.type.str(), ") {");
  p.within([&] {
    Item part = p.choices.percent(50)
                    ? p.obtain(row)
                    : extractSlice(p, p.obtain(whole.type), {slice, row});
    p.out.open("scf.forall.in_parallel {");
    p.out.line("tensor.parallel_insert_slice ", part.name, " into ", shared,
               slice, " : ", row.str(), " into ", whole.type.str());
    p.out.close("}");
  });
  p.out.close("}");
  p.add(result);
}

} // namespace

Statements tensorStatements() {
  return {
      {"bufferization.alloc_tensor", 1, writeCopy},
      {"bufferization.dealloc_tensor", 1, writeDeallocation},
      {"scf.forall", 1, writeForall},
      {"tensor.cast", 3, [](Program &p) { writeCast(p, Tensor); }},
      {"tensor.collapse_shape", 5,
       [](Program &p) { writeCollapse(p, Tensor); }},
      {"tensor.concat", 3, writeConcat},
      {"tensor.dim", 2, writeDim},
      {"tensor.empty", 1, writeEmpty},
      {"tensor.expand_shape", 5, [](Program &p) { writeExpand(p, Tensor); }},
      {"tensor.extract", 3, writeExtract},
      {"tensor.extract_slice", 9, writeExtractSlice},
      {"tensor.from_elements", 1, writeFromElements},
      {"tensor.gather", 1, writeGatherOrScatter},
      {"tensor.generate", 2, writeGenerate},
      {"tensor.insert", 2, writeInsert},
      {"tensor.insert_slice", 7, writeInsertSlice},
      {"tensor.pad", 6, writePad},
      {"tensor.reshape", 1, writeReshape},
      {"tensor.splat", 1, writeSplat}};
}

} // namespace phifuzz::gen::shaped
