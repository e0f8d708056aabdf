#include "generators/common/Literals.h"
#include "generators/loops/Statements.h"
#include "generators/loops/Subscripts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

/// Writes the op that defines `result`, and puts that in scope.
template <typename... Parts>
Array define(Function &f, Array result, const Parts &...parts) {
  f.out.line(result.name, " = ", parts...);
  result.isUnread = true;
  return f.add(std::move(result));
}

/// Ends a region whose op has defined `result`.
void closeRegion(Function &f, Array result, StringRef footer = "") {
  f.out.close('}', footer);
  result.isUnread = true;
  f.add(std::move(result));
}

/// A small tensor that has dimensions, to build a larger one from.
Array readSmall(Function &f) {
  std::optional<Array> known = f.find([](const Array &array) {
    return array.rank() > 0 && product(array.shape) <= 24;
  });
  return f.read(known ? known->shape : f.randomShape(1));
}

void emitConstant(Function &f) {
  Array result = f.newArray(f.randomShape());
  std::vector<std::string> literals(
      f.choices.percent(40) ? 1 : product(result.shape));
  for (std::string &literal : literals)
    literal = randomLiteral(f.choices, result.element);
  if (literals.size() > 1)
    for (int64_t extent : llvm::reverse(result.shape)) {
      std::vector<std::string> rows;
      for (auto row = literals.begin(); row != literals.end(); row += extent)
        rows.push_back(cat('[', llvm::join(row, row + extent, ", "), ']'));
      literals = std::move(rows);
    }
  define(f, result, "arith.constant dense<", literals[0],
         "> : ", result.type());
}

void emitSplat(Function &f) {
  Array result = f.newArray(f.randomShape());
  Value element = f.builder.pick(result.element);
  define(f, result, "tensor.splat ", element.name, " : ", result.type());
}

void emitFromElements(Function &f) {
  Array result = f.newArray({f.randomExtent()});
  std::vector<Value> elements(result.shape[0]);
  for (Value &element : elements)
    element = f.builder.pick(result.element);
  define(f, result, "tensor.from_elements ", joinNames(elements), " : ",
         result.type());
}

void emitExtract(Function &f) {
  Array source = f.read();
  std::string access = f.writeAccess(randomCell(f, source));
  f.builder.add({f.out.define("tensor.extract ", access, " : ", source.type()),
                 source.element});
}

void emitInsert(Function &f) {
  Array destination = f.read();
  Value element = f.builder.pick(destination.element);
  std::string access = f.writeAccess(randomCell(f, destination));
  define(f, f.newArrayLike(destination), "tensor.insert ", element.name,
         " into ", access, " : ", destination.type());
}

/// The region of `tensor.generate` or `tensor.pad`: an element for each
/// position of `result`.
void writeElementRegion(Function &f, const Array &result, bool isUniform) {
  Function::Scope scope(f, product(result.shape));
  std::vector<std::string> declarations;
  for (int64_t extent : result.shape) {
    f.variables.push_back({f.out.value(), 0, extent - 1});
    declarations.push_back(cat(f.variables.back().text, ": index"));
  }
  f.out.label("^bb0(", llvm::join(declarations, ", "), "):");
  if (!isUniform) {
    f.addIndexValue(f.materialize(randomIndex(f)));
    if (f.choices.percent(50) && f.choices.take("tensor.extract"))
      emitExtract(f);
    f.compute();
  }
  Value element = isUniform ? f.scalar : f.collect();
  f.out.line("tensor.yield ", element.name, " : ", element.type.str());
}

void emitGenerate(Function &f) {
  Array result = f.newArray(f.randomShape(1));
  f.hideSomeDims(result);
  f.out.open(result.name, " = tensor.generate ", f.writeHiddenExtents(result),
             " {");
  writeElementRegion(f, result, /*isUniform=*/false);
  closeRegion(f, result, cat(" : ", result.type()));
}

void emitPad(Function &f) {
  Array source = readSmall(f);
  Array result = f.newArrayLike(source);
  Extents low, high;
  for (int64_t &extent : result.shape) {
    low.push_back(f.choices.pick({0, 0, 1, 2}));
    high.push_back(f.choices.pick({0, 0, 1}));
    extent += low.back() + high.back();
  }
  f.out.open(result.name, " = tensor.pad ", source.name, " low", bracketed(low),
             " high", bracketed(high), " {");
  bool varies = f.choices.percent(30) && f.choices.take("tensor.pad/varying");
  writeElementRegion(f, result, !varies);
  closeRegion(f, result, cat(" : ", source.type(), " to ", result.type()));
}

void emitConcat(Function &f) {
  Array first = readSmall(f);
  size_t dim = f.choices.below(first.rank());
  Extents shape = first.shape;
  if (f.choices.percent(50))
    shape[dim] = f.choices.between(1, 3);
  Array second = f.read(shape);
  shape[dim] += first.shape[dim];
  Array result = f.newArray(shape);
  result.hiddenDims = first.hiddenDims | second.hiddenDims;
  define(f, result, "tensor.concat dim(", dim, ") ", first.name, ", ",
         second.name, " : (", first.type(), ", ", second.type(), ") -> ",
         result.type());
}

void emitReshape(Function &f) {
  Array source = readSmall(f);
  Array result = f.newArray(source.shape);
  f.choices.shuffle(result.shape);
  std::string type = cat("tensor<", result.rank(), "xindex>");
  std::string shape = f.out.define("arith.constant dense<",
                                   bracketed(result.shape), "> : ", type);
  define(f, result, "tensor.reshape ", source.name, '(', shape, ") : (",
         source.type(), ", ", type, ") -> ", result.type());
}

void emitArith(Function &f) {
  Array lhs = f.read();
  Array rhs = castLike(f, f.read(lhs.shape), lhs);
  f.traits.hasTensorArith = true;
  define(f, f.newArrayLike(lhs),
         lhs.element.isFloat() ? "arith.mulf " : "arith.subi ", lhs.name, ", ",
         rhs.name, " : ", lhs.type());
}

/// Writes what is to replace a slice of `whole`: most often a function of that
/// slice, as after tiling. Returns the operands of an op that inserts it.
std::string writeUpdate(Function &f, const Array &whole, const Slice &slice) {
  Array part = slice.part;
  if (f.choices.percent(65) && f.choices.take("tensor.extract_slice"))
    define(f, part, "tensor.extract_slice ", whole.name, slice.text, " : ",
           whole.type(), " to ", part.type());
  else
    part = f.read(part.shape);
  if (f.choices.percent(80))
    part = emitElementwise(f, part);
  f.markRead(part);
  part = castLike(f, part, slice.part);
  return cat(part.name, " into ", whole.name, slice.text, " : ", part.type(),
             " into ", whole.type());
}

Array insertSlice(Function &f, const Array &whole) {
  std::string operands = writeUpdate(f, whole, writeRandomSlice(f, whole));
  return define(f, f.newArrayLike(whole), "tensor.insert_slice ", operands);
}

/// Writes a few ops, and yields a tensor of the type of `current`.
void yieldChanged(Function &f, const Array &current) {
  if (f.choices.percent(40))
    emitTensorOp(f);
  Array next = current;
  if (f.choices.percent(60) && f.choices.take("tensor.insert_slice"))
    next = insertSlice(f, current);
  else if (f.choices.percent(70))
    next = emitElementwise(f, current);
  else
    next = f.read(current.shape);
  f.out.line("scf.yield ", typedList(castLike(f, next, current)));
}

void emitLoop(Function &f) {
  Array initial = readSmall(f);
  int64_t trips = f.choices.between(1, 3);
  Index end = Index::constant(trips);
  if (f.choices.percent(30) && f.choices.take("scf.for/zero-trips"))
    end = randomSubscript(f, trips + 1);
  std::string upper = f.materialize(end);
  Value zero = f.builder.constant(indexType, 0);
  Value one = f.builder.constant(indexType, 1);
  Array result = f.newArrayLike(initial);
  {
    Function::Scope scope(f, trips);
    f.variables.push_back({f.out.value(), 0, trips - 1});
    Array carried = f.add(f.newArrayLike(initial));
    f.out.open(result.name, " = scf.for ", f.variables.back().text, " = ",
               zero.name, " to ", upper, " step ", one.name, " iter_args(",
               carried.name, " = ", initial.name, ") -> ", result.type(), " {");
    yieldChanged(f, carried);
  }
  closeRegion(f, result);
}

void emitChoice(Function &f) {
  Array source = readSmall(f);
  Value condition = f.builder.pickCondition();
  Array result = f.newArrayLike(source);
  f.out.open(result.name, " = scf.if ", condition.name, " -> ", result.type(),
             " {");
  for (bool isElse : {false, true}) {
    if (isElse)
      f.out.label("} else {");
    Function::Scope scope(f);
    yieldChanged(f, source);
  }
  closeRegion(f, result);
}

/// Each iteration replaces its own row.
void emitForall(Function &f) {
  Array initial = readSmall(f);
  Array result = f.newArrayLike(initial);
  size_t dim = f.choices.below(initial.rank());
  int64_t rows = f.choices.between(1, initial.shape[dim]);
  f.traits.hasForall = true;
  {
    Function::Scope scope(f, rows);
    f.variables.push_back({f.out.value(), 0, rows - 1});
    Array shared = f.newArrayLike(initial);
    f.out.open(result.name, " = scf.forall (", f.variables.back().text,
               ") in (", rows, ") shared_outs(", shared.name, " = ",
               initial.name, ") -> ", result.type(), " {");
    Array row = f.newArray(initial.shape);
    row.shape[dim] = 1;
    std::vector<std::string> offsets(row.rank(), "0");
    offsets[dim] = f.variables.back().text;
    std::string operands = writeUpdate(
        f, shared,
        {cat('[', llvm::join(offsets, ", "), "] ", bracketed(row.shape), ' ',
             bracketed(Extents(row.rank(), 1))),
         row});
    f.out.open("scf.forall.in_parallel {");
    f.out.line("tensor.parallel_insert_slice ", operands);
    f.out.close("}");
  }
  closeRegion(f, result);
}

/// Packs a tensor, and perhaps unpacks it again.
void emitPack(Function &f) {
  Array source = readSmall(f);
  Extents order(source.rank());
  std::iota(order.begin(), order.end(), 0);
  Extents tiled = order;
  f.choices.shuffle(tiled);
  tiled.resize(f.choices.between(1, std::min<size_t>(2, source.rank())));
  if (f.choices.percent(50))
    f.choices.shuffle(order);

  Extents outer = source.shape;
  Extents tiles, shape;
  bool pads = false;
  for (int64_t dim : tiled) {
    tiles.push_back(f.choices.between(1, std::min<int64_t>(4, outer[dim] + 1)));
    pads |= outer[dim] % tiles.back() != 0;
    outer[dim] = llvm::divideCeilSigned(outer[dim], tiles.back());
  }
  for (int64_t dim : order)
    shape.push_back(outer[dim]);
  llvm::append_range(shape, tiles);
  std::string layout = cat(" outer_dims_perm = ", bracketed(order),
                           " inner_dims_pos = ", bracketed(tiled),
                           " inner_tiles = ", bracketed(tiles), " into ");
  auto relayout = [&](StringRef op, const Array &from, StringRef padding,
                      const Extents &to) {
    Array empty = f.newArray(to);
    f.out.line(empty.name, " = tensor.empty() : ", empty.type());
    f.markRead(from);
    return define(f, f.newArray(to), op, from.name, padding, layout, empty.name,
                  " : ", from.type(), " -> ", empty.type());
  };
  Array packed = relayout("linalg.pack ", source,
                          pads ? cat(" padding_value(", f.scalar.name, " : ",
                                     f.scalar.type.str(), ')')
                               : "",
                          shape);
  if (f.choices.percent(60) && f.choices.take("linalg.unpack"))
    relayout("linalg.unpack ", packed, "", source.shape);
}

bool isShallow(const Function &f) { return f.depth < 2 && f.trips <= 3; }

} // namespace

Array castLike(Function &f, const Array &source, const Array &model) {
  if (source.hiddenDims == model.hiddenDims)
    return source;
  Array result = f.newArrayLike(model);
  f.out.line(result.name, " = tensor.cast ", source.name, " : ", source.type(),
             " to ", result.type());
  return result;
}

void emitTensorOp(Function &f) {
  static constexpr Statement ops[] = {
      {"", 8, emitView},
      {"arith.constant/tensor", 2, emitConstant, isNotLowered},
      {"tensor.splat", 1, emitSplat},
      {"tensor.from_elements", 1, emitFromElements},
      {"tensor.extract", 3, emitExtract},
      {"tensor.insert", 3, emitInsert},
      {"tensor.insert_slice", 5,
       [](Function &f) { insertSlice(f, readSmall(f)); }},
      {"tensor.generate", 1, emitGenerate},
      {"tensor.pad", 3, emitPad},
      {"tensor.concat", 2, emitConcat},
      {"tensor.reshape", 1, emitReshape, isNotLowered},
      {"convert-elementwise-to-linalg", 2, emitArith},
      {"scf.for/tensors", 4, emitLoop, isShallow},
      {"scf.if/tensors", 2, emitChoice, isShallow},
      {"scf.forall/tensors", 3, emitForall,
       [](const Function &f) { return isShallow(f) && isNotLowered(f); }},
      {"linalg.pack", 5, emitPack,
       [](const Function &f) {
         return f.plan.staysOnTensors && f.plan.release >= 21;
       }},
  };
  emitOneOf(f, ops);
}

} // namespace phifuzz::gen::loops
