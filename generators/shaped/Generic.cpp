// `linalg.generic`, with any maps, iterators and body.

#include "generators/shaped/Linalg.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {
namespace {

class GenericWriter {
public:
  explicit GenericWriter(Program &p) : p(p), choices(p.choices) {}
  Structured write(StringRef attributes);

private:
  void drawLoops();
  void addInput(Element element);
  void addOutput(Element element);
  Item lookUp(const Item &table);
  Item writeValue(ArrayRef<Item> elements, Element type);
  void writeBody();

  Program &p;
  Choices &choices;
  Structured op{"linalg.generic"};
  Shaped space;
  /// The value that the first input is, if one was at hand.
  std::optional<Item> given;
  Items inputs, outputs;
  std::vector<std::string> maps;
  std::optional<Item> table;
};

void GenericWriter::drawLoops() {
  Shaped::Kind kind = p.drawMemory();
  if (choices.percent(60))
    given = p.find([&](const Shaped &type) {
      return type.kind == kind && type.rank() <= 4 &&
             volumeOf(type.shape) <= 200 * p.plan.scale;
    });
  space = given ? given->type.select(permutation(choices, given->type.rank()))
                : p.drawType(kind, 0, 4);
  op.loops = space.shape;
  if (choices.percent(45))
    op.reductions = choices.below(1 << space.rank());
}

/// The first input has every loop, so that each has its trips.
void GenericWriter::addInput(Element element) {
  size_t rank = space.rank();
  if (inputs.empty() && given) {
    // Any order of the loops that gives its type will do.
    Shape dims = iota(rank);
    while (space.select(dims).shape != given->type.shape ||
           space.select(dims).dynamic != given->type.dynamic)
      std::next_permutation(dims.begin(), dims.end());
    inputs.push_back(*given);
    return maps.push_back(mapOf(rank, dims));
  }
  Shape dims = inputs.empty() || choices.percent(40) ? iota(rank)
                                                     : subset(choices, rank);
  if (choices.percent(40))
    choices.shuffle(dims);
  Shaped type = space.select(dims).of(element);
  llvm::SmallVector<std::string> results;
  for (auto [dim, extent] : llvm::zip(dims, type.shape)) {
    std::string own = cat('d', dim);
    if (!inputs.empty() && choices.percent(20) &&
        choices.take("linalg.generic/expression")) {
      size_t other = choices.below(rank);
      std::pair<std::string, int64_t> forms[] = {
          {cat(own, " + d", other), extent + space.shape[other] - 1},
          {own + " * 2", 2 * extent - 1},
          {own + " + 1", extent + 1},
          {own + " floordiv 2", (extent + 1) / 2},
          {own + " mod 2", std::min<int64_t>(extent, 2)},
          {"0", 1}};
      std::tie(own, extent) = choices.pick(forms);
      op.hasWindows = true;
    }
    results.push_back(own);
  }
  inputs.push_back(dims.empty() && !inputs.empty() && choices.percent(40)
                       ? p.obtain(type.scalar())
                       : produce(p, type));
  maps.push_back(mapOf(rank, results));
}

void GenericWriter::addOutput(Element element) {
  Shape dims = choices.percent(70) ? iota(space.rank())
                                   : permutation(choices, space.rank());
  llvm::erase_if(dims, [&](int64_t dim) { return op.isReduction(dim); });
  Shaped type = space.select(dims).of(element);
  // A buffer that is also an input would be read after it is written.
  outputs.push_back(type.kind == Shaped::MemRef ? p.argument(type)
                                                : destination(p, type));
  maps.push_back(mapOf(space.rank(), dims));
}

/// A gather: an element of `table` at subscripts that stay inside it.
Item GenericWriter::lookUp(const Item &from) {
  llvm::SmallVector<std::string> place;
  for (int64_t extent : from.type.shape) {
    size_t loop = choices.below(space.rank());
    std::string i = choices.percent(20)
                        ? p.upTo(extent - 1)
                        : p.out.define("linalg.index ", loop, " : index");
    if (space.shape[loop] > extent || choices.percent(20))
      i = p.out.define(choices.pick({"arith.minui ", "arith.andi "}), i, ", ",
                       p.index(extent - 1), " : index");
    if (choices.percent(30))
      i = p.out.define("arith.subi ", p.index(extent - 1), ", ", i, " : index");
    place.push_back(i);
  }
  return {p.out.define("tensor.extract ", from.name, '[', commas(place),
                       "] : ", from.type.str()),
          from.type.scalar()};
}

Item GenericWriter::writeValue(ArrayRef<Item> elements, Element type) {
  Item value = convert(p, elements.front(), type);
  if (op.isSumOfProducts)
    return {p.out.define(type.isFloat() ? "arith.mulf " : "arith.muli ",
                         value.name, ", ",
                         convert(p, elements[1], type).typed()),
            value.type};
  for (const Item &element : elements.drop_front())
    if (choices.percent(90))
      value = combine(p, value, convert(p, element, type));
  if (table)
    value = combine(p, value, convert(p, lookUp(*table), type));
  if (space.rank() && choices.percent(20)) {
    Item position{
        p.out.define("linalg.index ", choices.below(space.rank()), " : index"),
        {Shaped::Scalar, index}};
    value = combine(p, value, convert(p, position, type));
    op.usesIndices = true;
  }
  return choices.percent(20) ? combine(p, value, p.fresh(value.type)) : value;
}

void GenericWriter::writeBody() {
  Items elements;
  llvm::SmallVector<std::string> declared;
  for (const Item &operand : llvm::concat<Item>(inputs, outputs)) {
    elements.push_back({p.out.value(), operand.type.scalar()});
    declared.push_back(elements.back().typed());
    op.elements.push_back(operand.type.element);
  }
  p.out.label("^bb0(", commas(declared), "):");
  Items yielded;
  for (const Item &old : ArrayRef(elements).take_back(outputs.size())) {
    Element type = old.type.element;
    Item value = writeValue(ArrayRef(elements).take_front(inputs.size()), type);
    if (op.reductions || choices.percent(25)) {
      Items sides = {old, value};
      choices.shuffle(sides);
      StringRef combiner = !op.isSumOfProducts ? drawCombiner(choices, type)
                           : type.isFloat()    ? "arith.addf"
                                               : "arith.addi";
      value.name =
          p.out.define(combiner, ' ', namesOf(sides), " : ", type.name);
    }
    yielded.push_back(value);
  }
  p.out.line("linalg.yield ", typed(yielded));
}

Structured GenericWriter::write(StringRef attributes) {
  drawLoops();
  Element element = choices.percent(70) ? space.element : p.drawElement();
  op.isSumOfProducts =
      op.reductions && !element.isComplex() && choices.percent(40);
  for (int64_t count = op.isSumOfProducts ? 2 : choices.pick({1, 1, 2, 2, 3});
       count; --count)
    addInput(op.isSumOfProducts || choices.percent(70) ? space.element
                                                       : p.drawElement());
  addOutput(element);
  if (!op.isSumOfProducts && choices.percent(12))
    addOutput(p.drawElement());
  op.outputs = outputs.size();
  bool isOnTensors = space.kind == Shaped::Tensor;
  if (isOnTensors && space.rank() && !op.isSumOfProducts &&
      choices.percent(25) && choices.takeCommon("tensor.extract/in-generic")) {
    table = p.source(Shaped::Tensor, 0, 3);
    op.usesIndices = op.isPartial = true;
    if (table->type.rank() && choices.percent(50)) {
      Slice slice = drawSlice(p, table->type);
      table = {p.out.define("tensor.extract_slice ", table->name, slice.text,
                            " : ", table->type.str(), " to ", slice.type.str()),
               slice.type};
    }
  }

  llvm::SmallVector<std::string> iterators;
  for (size_t loop = 0; loop < space.rank(); ++loop)
    iterators.emplace_back(op.isReduction(loop) ? "\"reduction\""
                                                : "\"parallel\"");
  Items results = isOnTensors ? outputs : Items();
  for (Item &result : results)
    result.name = p.out.value();
  p.out.open(namesOf(results), isOnTensors ? " = " : "",
             "linalg.generic {indexing_maps = [", commas(maps),
             "], iterator_types = [", commas(iterators),
             choices.percent(95) ? "]} " : "], doc = \"text\"} ",
             operandsOf(inputs, outputs),
             attributes.empty() ? "" : cat(" attrs = {", attributes, '}'),
             " {");
  p.within([&] { writeBody(); });
  p.out.close("}", isOnTensors ? cat(" -> (", typesOf(results), ')') : "");
  for (const Item &result : results)
    p.add(result);
  return op;
}

} // namespace

Structured writeGeneric(Program &p, StringRef attributes) {
  return GenericWriter(p).write(attributes);
}

} // namespace phifuzz::gen::shaped
