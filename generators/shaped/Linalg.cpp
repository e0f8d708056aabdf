// The linalg ops that map or rearrange elements, and packing.

#include "generators/shaped/Linalg.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {

std::string operandsOf(ArrayRef<Item> inputs, ArrayRef<Item> outputs) {
  return cat("ins(", typed(inputs), ") outs(", typed(outputs), ')');
}

std::string assignTo(Program &p, const Item &output) {
  return output.type.kind == Shaped::Tensor
             ? p.add({p.out.value(), output.type}).name + " = "
             : "";
}

std::string arrowTo(const Item &output) {
  return output.type.kind == Shaped::Tensor ? " -> " + output.type.str() : "";
}

/// What an op overwrites whole.
static Item blank(Program &p, const Shaped &type) {
  if (type.kind == Shaped::MemRef)
    return p.argument(type.select(iota(type.rank())));
  if (p.choices.percent(25))
    return p.obtain(type);
  return {
      p.out.define("tensor.empty(", p.dynamicSizes(type), ") : ", type.str()),
      type};
}

static Item transposeInto(Program &p, const Item &from, const Shape &order,
                          StringRef attributes = "") {
  Item to = blank(p, from.type.select(order));
  std::string assignment = to.type.kind == Shaped::Tensor ? p.out.value() : "";
  p.out.line(assignment, assignment.empty() ? "" : " = ", "linalg.transpose ",
             operandsOf(from, to), " permutation = [", commas(order), "] {",
             attributes, '}');
  return assignment.empty() ? to : Item{assignment, to.type};
}

Item produce(Program &p, const Shaped &type) {
  if (type.kind == Shaped::MemRef)
    return p.obtain(type);
  if (p.choices.percent(70) || type.element.isComplex() ||
      type.element.isIndex())
    return p.choices.percent(90) ? p.obtain(type) : destination(p, type);
  if (type.rank() > 1 && p.choices.percent(35)) {
    Shape order = permutation(p.choices, type.rank()), inverse(order.size());
    for (auto [i, dim] : llvm::enumerate(order))
      inverse[dim] = i;
    return transposeInto(p, p.obtain(type.select(inverse)), order);
  }
  Items inputs = {p.obtain(type), p.obtain(type)};
  if (p.plan.isModel)
    return combine(p, inputs[0], inputs[1]);
  Item to = blank(p, type);
  return {p.out.define(
              p.choices.pick({"linalg.add ", "linalg.mul ", "linalg.max "}),
              operandsOf(inputs, to), arrowTo(to)),
          type};
}

static Structured describe(StringRef name, const Shaped &space,
                           ArrayRef<Item> operands) {
  Structured op{cat("linalg.", name), space.shape};
  for (const Item &operand : operands)
    op.elements.push_back(operand.type.element);
  return op;
}

static Structured writeReduce(Program &p, const Item &from,
                              StringRef attributes) {
  Shape reduced = subset(p.choices, from.type.rank()),
        kept = iota(from.type.rank());
  llvm::erase_if(kept,
                 [&](int64_t dim) { return llvm::is_contained(reduced, dim); });
  Shaped type = from.type.select(kept);
  Item to =
      type.kind == Shaped::MemRef ? p.argument(type) : destination(p, type);
  StringRef combiner = drawCombiner(p.choices, type.element);
  p.out.line(assignTo(p, to), "linalg.reduce { ", combiner, " } ",
             operandsOf(from, to), " dimensions = [", commas(reduced), "] {",
             attributes, '}');
  Structured op = describe("reduce", from.type, {from, to});
  for (int64_t dim : reduced)
    op.reductions |= 1 << dim;
  return op;
}

Structured writeRearranging(Program &p, StringRef attributes) {
  Item from = p.source(p.drawMemory(), 0, 3);
  StringRef name =
      p.choices.pick({"transpose", "transpose", "broadcast", "broadcast",
                      "reduce", "reduce", "fill", "copy"});
  if (name == "reduce")
    return writeReduce(p, from, attributes);
  // The verifier dies on a transpose of no dimensions.
  if (name == "transpose" && from.type.rank() == 0)
    name = "copy";
  if (name == "transpose") {
    Item to = transposeInto(p, from, permutation(p.choices, from.type.rank()),
                            attributes);
    return describe(name, p.add(to).type, {from, to});
  }
  Shaped type = from.type.select(iota(from.type.rank()));
  std::string before = cat('{', attributes, "} "), after;
  if (name == "broadcast") {
    Shape added;
    for (int64_t count = p.choices.between(0, 2), dim = -1; count; --count) {
      added.push_back(dim = p.choices.between(dim + 1, type.rank()));
      type.shape.insert(type.shape.begin() + dim, p.choices.between(1, 3));
      type.dynamic = (type.dynamic >> dim << (dim + 1)) |
                     (type.dynamic & ((1 << dim) - 1));
    }
    after =
        cat(" dimensions = [", commas(added), "] ", std::exchange(before, ""));
  } else if (name == "fill") {
    from = p.obtain(type.scalar());
  } else if (type.element.isInteger() && p.choices.percent(40)) {
    type.element = p.choices.pick({byte, word, single});
    before = cat("{cast = #linalg.type_fn<cast_",
                 p.choices.pick({"signed", "unsigned"}), '>',
                 attributes.empty() ? "" : ", ", attributes, "} ");
  }
  Item to = blank(p, type);
  p.out.line(assignTo(p, to), "linalg.", name, ' ', before,
             operandsOf(from, to), after.empty() ? arrowTo(to) : after);
  return describe(name, type, {from, to});
}

Structured writeMapping(Program &p, StringRef attributes) {
  Choices &choices = p.choices;
  Item first = p.source(p.drawMemory(), 0, 3);
  Shaped type = first.type.select(iota(first.type.rank()));
  StringRef name =
      choices.pick({"add", "add", "sub", "mul", "max", "min", "select"});
  if (type.element.isFloat() && choices.percent(50))
    name = choices.pick({"abs", "ceil", "erf", "exp", "floor", "log", "negf",
                         "reciprocal", "round", "rsqrt", "sqrt", "square",
                         "tanh", "div", "powf"});
  if (type.element.isInteger() && choices.percent(6))
    name = choices.pick({"div", "div_unsigned"});
  if (type.element.isComplex())
    name = choices.pick({"map", "add", "sub", "mul", "div"});
  if (type.element.width() == 1 || type.element.isIndex())
    name = "map";
  Items inputs = {first};
  if (name.starts_with("div") && type.element.isInteger())
    inputs.push_back(type.kind == Shaped::Tensor && !type.dynamic
                         ? p.splat(type, 3)
                         : p.argument(type));
  else if (llvm::is_contained({"add", "sub", "mul", "max", "min", "select",
                               "div", "powf", "map"},
                              name))
    inputs.push_back(produce(p, type));
  if (name == "select")
    inputs.insert(inputs.begin(), p.obtain(type.of(boolean)));
  std::string head = cat(name, " {", attributes, "} "), tail;
  if (name == "map" || (inputs.size() == 2 && choices.percent(15))) {
    name = "map";
    head = cat("map { ", drawCombiner(choices, type.element), " } ");
    tail = cat(" {", attributes, '}');
  } else if (p.plan.isModel || choices.percent(35)) {
    std::vector<std::string> maps(inputs.size() + 1,
                                  mapOf(type.rank(), iota(type.rank())));
    Shape dims = subset(choices, type.rank());
    choices.shuffle(dims);
    if (inputs.size() == 2 && !name.starts_with("div") && choices.percent(60)) {
      inputs[1] = produce(p, type.select(dims));
      maps[1] = mapOf(type.rank(), dims);
    }
    std::string kind =
        name == "max" || name == "min"
            ? cat(name, type.element.isFloat()
                            ? "_signed"
                            : choices.pick({"_signed", "_unsigned"}))
            : name.str();
    head = cat("elementwise kind=#linalg.elementwise_kind<", kind,
               "> indexing_maps = [", commas(maps), "] {", attributes, "} ");
    name = "elementwise";
  }
  Item to = blank(p, type);
  p.out.line(assignTo(p, to), "linalg.", head, operandsOf(inputs, to),
             name == "map" ? tail : arrowTo(to));
  inputs.push_back(to);
  Structured op = describe(name, type, inputs);
  op.isPartial = StringRef(head).contains("div");
  return op;
}

Structured writeStructured(Program &p, StringRef attributes) {
  return p.choices.pick({writeNamed, writeNamed, writeNamed, writeNamed,
                         writeGeneric, writeGeneric, writeGeneric, writeGeneric,
                         writeRearranging, writeMapping})(p, attributes);
}

namespace {

/// How a plain tensor is cut into tiles.
struct Packing {
  Packing(Program &p, const Shaped &plain) : packed(plain) {
    Shape tiled = permutation(p.choices, plain.rank());
    tiled.resize(p.choices.between(1, std::min<size_t>(tiled.size(), 2)));
    Shaped inner = plain.with({});
    llvm::SmallVector<std::string> tiles;
    for (int64_t dim : tiled) {
      int64_t extent = plain.shape[dim],
              tile = p.choices.percent(40) ? extent : p.choices.between(1, 4);
      bool isOpen = p.choices.percent(p.plan.dynamicPercent / 3);
      tiles.push_back(isOpen ? p.hidden(tile) : cat(tile));
      isPartial |= extent % tile != 0;
      packed.shape[dim] = (extent + tile - 1) / tile;
      packed.dynamic |= isOpen << dim;
      inner.dynamic |= isOpen << inner.rank();
      inner.shape.push_back(tile);
    }
    if (p.choices.percent(40)) {
      Shape order = permutation(p.choices, plain.rank());
      packed = packed.select(order);
      text = cat("outer_dims_perm = [", commas(order), "] ");
    }
    packed.dynamic |= inner.dynamic << packed.rank();
    packed.shape.append(inner.shape);
    appendAll(text, "inner_dims_pos = [", commas(tiled), "] inner_tiles = [",
              commas(tiles), "] into ");
  }

  Shaped packed;
  std::string text;
  bool isPartial = false;
};

/// A pack, an unpack, or one of each with or without work between them.
void writePacking(Program &p) {
  Item plain = p.source(Shaped::Tensor, 1, 3);
  Packing packing(p, plain.type);
  auto pack = [&] {
    std::string padding;
    if (packing.isPartial || p.choices.percent(20))
      padding = cat(
          " padding_value(",
          p.splat(plain.type.scalar(), p.choices.pick({0, 0, 3})).typed(), ')');
    Item to = blank(p, packing.packed);
    return Item{p.out.define("linalg.pack ", plain.name, padding, ' ',
                             packing.text, to.name, " : ", plain.type.str(),
                             " -> ", to.type.str()),
                to.type};
  };
  Item packed = p.choices.percent(65) ? pack() : produce(p, packing.packed);
  if (p.choices.percent(40)) {
    p.add(packed);
    return;
  }
  Item to = blank(p, plain.type);
  plain.name =
      p.out.define("linalg.unpack ", packed.name, ' ', packing.text, to.name,
                   " : ", packed.type.str(), " -> ", to.type.str());
  p.add(p.choices.percent(20) ? pack() : plain);
}

void writeSoftmax(Program &p) {
  Item from = p.source(p.drawMemory(), 1, 3);
  if (!from.type.element.isFloat())
    return;
  size_t dim = p.choices.below(from.type.rank());
  Item to = blank(p, from.type);
  p.out.line(assignTo(p, to), "linalg.softmax dimension(", dim, ") ",
             operandsOf(from, to), arrowTo(to));
}

void writeRandomFill(Program &p) {
  Item to = blank(p, p.drawType(p.drawMemory(), 2, 2).of(single));
  Shaped bound{Shaped::Scalar, {"f64"}};
  Items inputs = {p.obtain(bound), p.obtain(bound),
                  p.obtain({Shaped::Scalar, word})};
  p.out.line(assignTo(p, to), "linalg.fill_rng_2d ", operandsOf(inputs, to),
             arrowTo(to));
}

template <Structured (*Write)(Program &, StringRef)>
void plain(Program &p) {
  Write(p, "");
}

} // namespace

Statements linalgStatements() {
  return {{"linalg.add", 8, plain<writeMapping>},
          {"linalg.fill_rng_2d", 1, writeRandomFill},
          {"linalg.generic", 20, plain<writeGeneric>},
          {"linalg.matmul", 6, plain<writeNamed>},
          {"linalg.pack", 9, writePacking},
          {"linalg.softmax", 2, writeSoftmax},
          {"linalg.transpose", 12, plain<writeRearranging>}};
}

} // namespace phifuzz::gen::shaped
