// The ops of tosa that move elements.

#include "generators/tosa/Tosa.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::tosa {
namespace {

using namespace shaped;
using enum Shaped::Kind;

void writeConcat(Program &p) {
  Items parts = {p.source(Tensor, 1, 4)};
  Shaped type = parts[0].type;
  size_t axis = p.choices.below(type.rank());
  for (int64_t more = p.choices.between(0, 2); more; --more) {
    Shaped other = parts[0].type;
    other.shape[axis] = p.drawExtent();
    parts.push_back(p.obtain(other));
    type.shape[axis] += other.shape[axis];
  }
  p.choices.shuffle(parts);
  apply(p, "concat", parts, type, cat("axis = ", axis, " : i32"));
}

void writePad(Program &p) {
  Item x = p.source(Tensor, 1, 4);
  Shaped type = x.type;
  Shape amounts;
  for (int64_t &extent : type.shape)
    for (int side = 0; side < 2; ++side) {
      amounts.push_back(p.choices.pick({0, 0, 0, 1, 2}));
      extent += amounts.back();
    }
  applyWithShapes(p, "pad",
                  {x, one(p, type.element, p.choices.pick({0, 0, 1, -3}))},
                  amounts, type);
}

void writeReshape(Program &p) {
  Item x = p.source(Tensor, 0, 4);
  Shaped type = x.type.with(
      refactor(p.choices, volumeOf(x.type.shape), p.choices.between(0, 4)));
  Shape stated = type.shape;
  if (type.rank() && p.choices.percent(x.type.dynamic ? 70 : 15)) {
    size_t dim = p.choices.below(type.rank());
    stated[dim] = -1;
    type.dynamic = (x.type.dynamic != 0) << dim;
  }
  applyWithShapes(p, "reshape", x, stated, type);
}

void writeReverse(Program &p) {
  Item x = p.source(Tensor, 1, 4);
  apply(p, "reverse", x, x.type,
        cat("axis = ", p.choices.below(x.type.rank()), " : i32"));
}

void writeSlice(Program &p) {
  Item x = p.source(Tensor, 1, 4);
  Shape starts, sizes;
  for (int64_t extent : x.type.shape) {
    sizes.push_back(p.choices.percent(40) ? extent
                                          : p.choices.between(1, extent));
    starts.push_back(p.choices.between(0, extent - sizes.back()));
  }
  applyWithShapes(p, "slice", x, {starts, sizes}, x.type.with(sizes));
}

/// A reshape to a shape that ops on shapes compute.
void writeShapeArithmetic(Program &p) {
  auto constant = [&](int64_t number) {
    return p.out.define("tosa.const_shape {values = dense<", number,
                        "> : tensor<1xindex>} : () -> !tosa.shape<1>");
  };
  int64_t a = p.choices.between(1, 6), b = p.choices.between(1, a);
  std::pair<StringRef, int64_t> forms[] = {{"add", a + b},
                                           {"sub", a - b},
                                           {"mul", a * b},
                                           {"div_ceil", (a + b - 1) / b},
                                           {"div_floor", a / b},
                                           {"mod", a % b},
                                           {"max", a},
                                           {"min", b},
                                           {"exp2", 1 << a},
                                           {"log2_ceil", llvm::Log2_64_Ceil(a)},
                                           {"log2_floor", llvm::Log2_64(a)}};
  auto [name, extent] = p.choices.pick(forms);
  if (extent == 0)
    return;
  std::vector<std::string> operands = {constant(a)};
  if (!name.contains('2'))
    operands.push_back(constant(b));
  std::string shape = p.out.define(
      "tosa.", name, "_shape ", commas(operands), " : (",
      commas(std::vector<std::string>(operands.size(), "!tosa.shape<1>")),
      ") -> !tosa.shape<1>");
  Item x = p.obtain({Tensor, p.drawElement(), {1, extent}});
  Shaped type{Tensor, x.type.element, {extent}, 1};
  p.define(type, "tosa.reshape ", x.name, ", ", shape, " : (", x.type.str(),
           ", !tosa.shape<1>) -> ", type.str());
}

/// A reshape to the tensor's own extents, read off it and put in another order.
void writeShapeOf(Program &p) {
  Item x = p.source(Tensor, 1, 3);
  Shape order = permutation(p.choices, x.type.rank());
  llvm::SmallVector<std::string> extents;
  for (int64_t dim : order)
    extents.push_back(p.out.define("tosa.dim ", x.name, " {axis = ", dim,
                                   " : i32} : (", x.type.str(),
                                   ") -> !tosa.shape<1>"));
  std::string list = cat("!tosa.shape<", order.size(), '>');
  std::string shape = p.out.define(
      "tosa.concat_shape ", commas(extents), " : (",
      commas(std::vector<std::string>(order.size(), "!tosa.shape<1>")), ") -> ",
      list);
  if (p.choices.percent(30)) {
    Shaped one{Tensor, word, {1}};
    Items range = {p.splat(one, 0), p.splat(one, std::ssize(order))};
    shape = p.out.define("tosa.slice_shape ", shape, ", ", namesOf(range),
                         " : (", list, ", ", typesOf(range), ") -> ", list);
  }
  Shaped type = x.type.select(order);
  type.dynamic = (1 << order.size()) - 1;
  p.define(type, "tosa.reshape ", x.name, ", ", shape, " : (", x.type.str(),
           ", ", list, ") -> ", type.str());
}

void writeTile(Program &p) {
  Item x = p.source(Tensor, 1, 3);
  Shaped type = x.type;
  Shape multiples;
  for (int64_t &extent : type.shape) {
    multiples.push_back(p.choices.pick({1, 1, 2, 3}));
    extent *= multiples.back();
  }
  applyWithShapes(p, "tile", x, multiples, type);
}

/// Often a transpose, work, and the transpose back.
void writeTranspose(Program &p) {
  Item x = p.source(Tensor, 1, 4);
  Shape order = permutation(p.choices, x.type.rank()), inverse(order.size());
  auto transpose = [&](const Shape &by) {
    p.use(x);
    x = apply(p, "transpose", x, x.type.select(by),
              cat("perms = array<i32: ", commas(by), '>'));
  };
  transpose(order);
  if (p.choices.percent(60))
    return;
  writeStatements(p, elementwiseStatements(), 1);
  x = *p.find([&](const Shaped &type) { return type.shape == x.type.shape; });
  for (auto [i, dim] : llvm::enumerate(order))
    inverse[dim] = i;
  transpose(inverse);
}

void writeGatherOrScatter(Program &p) {
  Item values = p.source(Tensor, 3, 3);
  const Shape &shape = values.type.shape;
  Shaped part = values.type;
  part.shape[1] = p.choices.between(1, shape[1]);
  part.dynamic &= ~2U;
  std::vector<std::string> rows(shape[0]);
  for (std::string &row : rows)
    row = cat('[',
              commas(ArrayRef<int64_t>(permutation(p.choices, shape[1]))
                         .take_front(part.shape[1])),
              ']');
  Item places = p.constant({Tensor, word, {shape[0], part.shape[1]}},
                           cat("dense<[", commas(rows), "]>"));
  if (p.choices.percent(70))
    apply(p, "gather", {values, places}, part);
  else
    apply(p, "scatter", {values, places, p.obtain(part)}, values.type);
}

} // namespace

Statements layoutStatements() {
  return {{"tosa.add_shape", 1, writeShapeArithmetic},
          {"tosa.dim", 1, writeShapeOf},
          {"tosa.concat", 5, writeConcat},
          {"tosa.gather", 2, writeGatherOrScatter},
          {"tosa.pad", 5, writePad},
          {"tosa.reshape", 6, writeReshape},
          {"tosa.reverse", 3, writeReverse},
          {"tosa.slice", 7, writeSlice},
          {"tosa.tile", 3, writeTile},
          {"tosa.transpose", 7, writeTranspose}};
}

} // namespace phifuzz::gen::tosa
