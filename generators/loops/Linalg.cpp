#include "generators/loops/Control.h"
#include "generators/loops/Statements.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

/// The most iterations that one op runs, unless an operand forces more.
constexpr int64_t maxIterations = 64;

/// How an op treats what its destination held.
enum class Destination {
  Overwritten,
  Accumulated,
  /// Overwritten, and each element after the inputs at its position were read,
  /// so an input may serve.
  Elementwise,
};

bool conflicts(const Array &output, ArrayRef<Array> others, Destination use) {
  return !output.isTensor && llvm::any_of(others, [&](const Array &other) {
    return other.root == output.root &&
           (use != Destination::Elementwise || other.name != output.name);
  });
}

/// An array for `outs` that overlaps none of `others`.
Array chooseOutput(Function &f, const Extents &shape, ArrayRef<Array> others,
                   Destination use) {
  bool onTensors = f.plan.style == LoopPlan::LinalgOnTensors;
  if (use != Destination::Accumulated &&
      f.choices.percent(onTensors ? 65 : 35)) {
    Array fresh = emitUninitialised(f, shape);
    // The op fills a buffer, but leaves a tensor as it is.
    return onTensors ? fresh : f.add(fresh);
  }
  std::optional<Array> known = f.find([&](const Array &array) {
    return array.shape == shape && !conflicts(array, others, use);
  });
  Array output = known && f.choices.percent(70) ? *known : f.addInput(shape);
  if (use == Destination::Accumulated)
    f.markRead(output);
  return output;
}

/// For the ops whose verifiers want the same extents spelled the same.
llvm::SaveAndRestore<bool> keepShapesStatic(Function &f, bool isNeeded = true) {
  return {f.wantsStaticShapes, isNeeded};
}

/// One structured op, as far as all have the same form.
struct Structured {
  /// Up to the operands.
  std::string head;
  std::vector<Array> inputs;
  std::vector<Array> outputs;
  /// What follows the operands.
  std::string tail;
  bool printsResultTypes = true;
  /// Stands first among the inputs.
  std::optional<Value> scalar;
  /// Writes the ops of the region, given its arguments, and returns what it
  /// yields. Empty if the op implies its region.
  std::function<std::vector<Value>(ArrayRef<Value>)> body;
};

std::string operandClauses(const Structured &op) {
  std::string inputs = op.inputs.empty() ? "" : typedList(op.inputs);
  if (op.scalar) {
    auto [names, types] = StringRef(inputs).split(" : ");
    StringRef separator = inputs.empty() ? "" : ", ";
    inputs = cat(op.scalar->name, separator, names, " : ",
                 op.scalar->type.str(), separator, types);
  }
  return cat(inputs.empty() ? "" : cat(" ins(", inputs, ')'), " outs(",
             typedList(op.outputs), ')');
}

void writeRegion(Function &f, const Structured &op, const std::string &header,
                 const std::string &footer) {
  std::vector<Value> arguments(op.scalar.has_value() + op.inputs.size() +
                               op.outputs.size());
  std::vector<std::string> declarations;
  for (Value &argument : arguments) {
    argument = {f.out.value(), f.plan.element};
    declarations.push_back(cat(argument.name, ": ", argument.type.str()));
  }
  std::string signature = cat('(', llvm::join(declarations, ", "), ')');
  if (op.printsResultTypes) {
    f.out.open(header, " {");
    f.out.label("^bb0", signature, ':');
  } else {
    f.out.open(header, ' ', signature, " {");
  }
  Function::Scope scope(f);
  std::vector<Value> yielded = op.body(arguments);
  f.out.line("linalg.yield ", joinNames(yielded), " : ", joinTypes(yielded));
  f.out.close('}', footer);
}

/// Writes the op, and returns the array that holds its first result.
Array write(Function &f, const Structured &op) {
  std::string header = cat(op.head, operandClauses(op), op.tail);
  std::string footer;
  std::vector<Array> results = op.outputs;
  bool onTensors = results[0].isTensor;
  if (onTensors) {
    for (Array &result : results)
      result = f.newArrayLike(result);
    std::string list = typedList(results);
    auto [names, types] = StringRef(list).split(" : ");
    header = cat(names, " = ", header);
    if (op.printsResultTypes)
      footer = cat(" -> (", types, ')');
  }
  if (op.body)
    writeRegion(f, op, header, footer);
  else
    f.out.line(header, footer);
  for (const Array &result : results)
    f.markWritten(onTensors ? f.add(result) : result);
  return results[0];
}

/// `affine_map<(d0, d1) -> (d1)>`.
std::string indexingMap(size_t loops, ArrayRef<std::string> results) {
  std::vector<std::string> dims(loops);
  for (size_t loop = 0; loop < loops; ++loop)
    dims[loop] = cat('d', loop);
  return cat("affine_map<(", llvm::join(dims, ", "), ") -> (",
             llvm::join(results, ", "), ")>");
}

/// Mixes the inputs of a region into one element.
Value mix(Function &f, ArrayRef<Value> inputs) {
  for (const Value &input : inputs)
    f.builder.add(input);
  f.compute();
  return f.collect();
}

//===----------------------------------------------------------------------===//
// linalg.generic
//===----------------------------------------------------------------------===//

/// How one operand is indexed.
struct Access {
  std::vector<std::string> subscripts;
  Extents shape;

  void append(std::string subscript, int64_t extent) {
    subscripts.push_back(std::move(subscript));
    shape.push_back(extent);
  }
};

Access accessBy(ArrayRef<size_t> loops, const Extents &trips) {
  Access access;
  for (size_t loop : loops)
    access.append(cat('d', loop), trips[loop]);
  return access;
}

/// A further input: broadcast, transposed, or through a window.
Access randomAccess(Function &f, std::vector<size_t> loops,
                    const Extents &trips) {
  if (f.choices.percent(30))
    f.choices.shuffle(loops);
  if (f.choices.percent(40))
    std::erase_if(loops, [&f](size_t) { return f.choices.percent(50); });
  Access access = accessBy(loops, trips);
  if (loops.empty() || !f.choices.percent(20) ||
      !f.choices.take("linalg.generic/compound-map"))
    return access;
  size_t dim = f.choices.below(loops.size());
  size_t other = f.choices.below(trips.size());
  int64_t factor = f.choices.between(1, 2);
  if (f.choices.percent(30)) {
    access.append(cat(factor - 1), factor);
  } else {
    access.subscripts[dim] += cat(" * ", factor, " + d", other);
    access.shape[dim] = (access.shape[dim] - 1) * factor + trips[other];
  }
  return access;
}

void emitGeneric(Function &f) {
  Structured op{.inputs = {f.read()}};
  // The first input spans the loops, in some order.
  size_t count = op.inputs[0].rank();
  std::vector<size_t> loops(count);
  std::iota(loops.begin(), loops.end(), 0);
  std::vector<size_t> order = loops;
  if (f.choices.percent(25))
    f.choices.shuffle(order);
  Extents trips(count);
  for (auto [loop, extent] : llvm::zip(order, op.inputs[0].shape))
    trips[loop] = extent;
  std::vector<Access> accesses = {accessBy(order, trips)};
  if (count < 3 && product(trips) <= 8 && f.choices.percent(25)) {
    // One more loop, along which the first input is broadcast.
    loops.push_back(count++);
    trips.push_back(f.randomExtent());
    accesses.push_back(accessBy(loops, trips));
  }
  for (int more = f.choices.pick({0, 1, 1, 2}); more > 0; --more)
    accesses.push_back(randomAccess(f, loops, trips));
  for (const Access &access : llvm::drop_begin(accesses))
    op.inputs.push_back(f.read(access.shape));

  bool mayReduce =
      f.choices.percent(35) && f.choices.take("linalg.generic/reduction");
  std::vector<size_t> parallel;
  std::vector<StringRef> iterators;
  for (size_t loop : loops) {
    bool reduces = mayReduce && f.choices.percent(55);
    iterators.emplace_back(reduces ? "\"reduction\"" : "\"parallel\"");
    if (!reduces)
      parallel.push_back(loop);
  }
  bool reduces = parallel.size() < count;
  bool accumulates = reduces || f.choices.percent(15);
  std::vector<Array> operands = op.inputs;
  do {
    if (f.choices.percent(20))
      f.choices.shuffle(parallel);
    accesses.push_back(accessBy(parallel, trips));
    op.outputs.push_back(chooseOutput(f, accesses.back().shape, operands,
                                      accumulates ? Destination::Accumulated
                                                  : Destination::Overwritten));
    operands.push_back(op.outputs.back());
  } while (op.outputs.size() < 2 && f.choices.percent(15) &&
           f.choices.take("linalg.generic/two-outputs"));
  if (f.choices.percent(15) && f.choices.take("linalg.generic/scalar")) {
    op.scalar = f.builder.pick(f.plan.element);
    accesses.insert(accesses.begin(), Access());
  }

  std::vector<std::string> maps;
  maps.reserve(accesses.size());
  for (const Access &access : accesses)
    maps.push_back(indexingMap(count, access.subscripts));
  op.head = cat("linalg.generic {indexing_maps = [", llvm::join(maps, ", "),
                "], iterator_types = [", llvm::join(iterators, ", "), "]}");
  op.body = [&](ArrayRef<Value> arguments) {
    if (count > 0 && f.choices.percent(30) && f.choices.take("linalg.index"))
      f.addIndexValue(
          f.out.define("linalg.index ", f.choices.below(count), " : index"));
    std::vector<Value> yielded;
    for (const Value &old : arguments.take_back(op.outputs.size())) {
      Value term = mix(f, arguments.drop_back(op.outputs.size()));
      yielded.push_back(
          accumulates ? f.builder.apply(randomCombiner(f), {old, term}) : term);
    }
    return yielded;
  };
  write(f, op);
}

//===----------------------------------------------------------------------===//
// Named ops
//===----------------------------------------------------------------------===//

/// An op whose shapes follow from a letter for each dimension of each operand.
/// `X` is a window: `x` positions of `p` elements. `Y` is that of `y` and `q`.
struct Contraction {
  StringRef op;
  StringRef lhs, rhs, output;
  enum Attributes { None, Maps, Strides } attributes = None;
};

constexpr Contraction contractions[] = {
    {"linalg.matmul", "mk", "kn", "mn"},
    {"linalg.matmul", "mk", "kn", "mn"},
    {"linalg.matmul", "km", "kn", "mn", Contraction::Maps},
    {"linalg.matmul", "mk", "nk", "mn", Contraction::Maps},
    {"linalg.contract", "mk", "nk", "nm", Contraction::Maps},
    {"linalg.matvec", "mk", "k", "m"},
    {"linalg.vecmat", "k", "kn", "n"},
    {"linalg.dot", "k", "k", ""},
    {"linalg.batch_matmul", "bmk", "bkn", "bmn"},
    {"linalg.batch_matvec", "bmk", "bk", "bm"},
    {"linalg.batch_reduce_matmul", "bmk", "bkn", "mn"},
    {"linalg.conv_1d", "X", "p", "x"},
    {"linalg.conv_2d", "XY", "pq", "xy"},
    {"linalg.conv_1d_nwc_wcf", "bXc", "pcf", "bxf", Contraction::Strides},
    {"linalg.depthwise_conv_1d_nwc_wc", "bXc", "pc", "bxc",
     Contraction::Strides},
    {"linalg.pooling_nwc_sum", "bXc", "p", "bxc", Contraction::Strides},
    {"linalg.pooling_nwc_max", "bXc", "p", "bxc", Contraction::Strides},
};

/// The `indexing_maps` of a matrix product, whose loops are m, n and k.
std::string productMaps(const Contraction &row) {
  std::vector<std::string> maps;
  for (StringRef letters : {row.lhs, row.rhs, row.output}) {
    std::vector<std::string> subscripts;
    for (char letter : letters)
      subscripts.push_back(cat('d', StringRef("mnk").find(letter)));
    maps.push_back(indexingMap(3, subscripts));
  }
  return cat(" indexing_maps = [", llvm::join(maps, ", "), ']');
}

void emitContraction(Function &f) {
  const Contraction &row = f.choices.pick(contractions);
  bool hasMaps = row.attributes == Contraction::Maps;
  if ((hasMaps && f.plan.release < 21) || !f.choices.take(row.op))
    return;
  std::map<char, int64_t> extents;
  std::optional<Array> lhs = f.find(
      [&row](const Array &array) { return array.rank() == row.lhs.size(); });
  if (lhs && !row.lhs.contains('X'))
    for (auto [letter, extent] : llvm::zip(row.lhs, lhs->shape))
      extents[letter] = extent;
  int64_t iterations = extents.empty() ? 1 : product(lhs->shape);
  for (char letter : cat(row.output, row.rhs))
    if (!extents.contains(letter)) {
      extents[letter] =
          std::clamp<int64_t>(maxIterations / iterations, 1, f.randomExtent());
      iterations *= extents[letter];
    }

  Structured op{.head = cat(row.op, hasMaps ? productMaps(row) : "")};
  int64_t stride = 1;
  int64_t dilation = 1;
  if (row.attributes == Contraction::Strides) {
    stride = f.choices.between(1, 2);
    dilation = f.choices.between(1, 2);
    op.head += cat(" {dilations = dense<", dilation,
                   "> : tensor<1xi64>, strides = dense<", stride,
                   "> : tensor<1xi64>}");
  }
  extents['X'] =
      (extents['x'] - 1) * stride + (extents['p'] - 1) * dilation + 1;
  extents['Y'] = extents['y'] + extents['q'] - 1;
  auto shapeOf = [&extents](StringRef letters) {
    Extents shape;
    for (char letter : letters)
      shape.push_back(extents[letter]);
    return shape;
  };
  op.inputs = {f.read(shapeOf(row.lhs)), f.read(shapeOf(row.rhs))};
  op.outputs = {chooseOutput(f, shapeOf(row.output), op.inputs,
                             Destination::Accumulated)};
  write(f, op);
}

constexpr StringRef binaryOps[] = {"linalg.add", "linalg.sub", "linalg.mul",
                                   "linalg.max", "linalg.min"};

void emitFill(Function &f) {
  std::optional<Array> model = f.find([](const Array &) { return true; });
  Extents shape =
      model && f.choices.percent(60) ? model->shape : f.randomShape();
  write(f, {.head = "linalg.fill",
            .outputs = {chooseOutput(f, shape, {}, Destination::Overwritten)},
            .scalar = f.builder.pick(f.plan.element)});
}

/// Writes an op of one input whose attribute lists dimensions.
void writeWithDims(Function &f, Structured op, const Extents &shape,
                   StringRef attribute, const Extents &dims) {
  op.outputs = {chooseOutput(f, shape, op.inputs,
                             op.body ? Destination::Accumulated
                                     : Destination::Overwritten)};
  op.tail = cat(' ', attribute, " = ", bracketed(dims));
  op.printsResultTypes = false;
  write(f, op);
}

void emitTranspose(Function &f) {
  auto guard = keepShapesStatic(f);
  Array input = f.read();
  if (input.rank() == 0 && !f.choices.take("linalg.transpose/rank-0"))
    input = f.read(f.randomShape(1));
  Extents permutation(input.rank());
  std::iota(permutation.begin(), permutation.end(), 0);
  f.choices.shuffle(permutation);
  Extents shape;
  for (int64_t dim : permutation)
    shape.push_back(input.shape[dim]);
  writeWithDims(f, {.head = "linalg.transpose", .inputs = {input}}, shape,
                "permutation", permutation);
}

void emitBroadcast(Function &f) {
  auto guard = keepShapesStatic(f);
  Array input = f.read();
  Extents shape = input.shape;
  Extents added;
  if (input.rank() < 3 && product(shape) <= 12) {
    added.push_back(f.choices.between(0, input.rank()));
    shape.insert(shape.begin() + added[0], f.randomExtent());
  }
  writeWithDims(f, {.head = "linalg.broadcast", .inputs = {input}}, shape,
                "dimensions", added);
}

void emitReduce(Function &f) {
  auto guard = keepShapesStatic(f);
  Structured op{.head = "linalg.reduce", .inputs = {f.read()}};
  Extents shape, reduced;
  for (auto [dim, extent] : llvm::enumerate(op.inputs[0].shape))
    if (f.choices.percent(60))
      reduced.push_back(dim);
    else
      shape.push_back(extent);
  op.body = [&f](ArrayRef<Value> arguments) {
    return std::vector{f.builder.apply(randomCombiner(f), arguments)};
  };
  writeWithDims(f, op, shape, "dimensions", reduced);
}

} // namespace

Array emitElementwise(Function &f, const Array &input) {
  Structured op{.inputs = {input}};
  StringRef name = f.choices.pick(binaryOps);
  if (f.choices.percent(30) && f.plan.release >= 22 && !input.hiddenDims &&
      f.choices.take("linalg.map")) {
    op.head = "linalg.map";
    op.printsResultTypes = false;
    op.body = [&f](ArrayRef<Value> arguments) {
      return std::vector{mix(f, arguments.drop_back())};
    };
  } else if (f.choices.percent(25) && f.plan.release >= 21 &&
             f.choices.take("linalg.elementwise")) {
    op.head = cat("linalg.elementwise kind=#linalg.elementwise_kind<",
                  f.choices.pick({"add", "sub", "mul", "max_signed"}), '>');
  } else if (f.choices.percent(85) && f.choices.take(name)) {
    op.head = name;
  } else {
    op.head = "linalg.copy";
  }
  auto guard = keepShapesStatic(f, op.head == "linalg.map");
  if (op.head != "linalg.copy")
    op.inputs.push_back(f.read(input.shape));
  f.choices.shuffle(op.inputs);
  op.outputs = {
      chooseOutput(f, input.shape, op.inputs, Destination::Elementwise)};
  return write(f, op);
}

void emitLinalgOp(Function &f) {
  static constexpr Statement ops[] = {
      {"", 10, emitGeneric},
      {"", 6, emitContraction},
      {"", 5, [](Function &f) { emitElementwise(f, f.read()); }},
      {"linalg.fill", 2, emitFill},
      {"linalg.transpose", 3, emitTranspose},
      {"linalg.broadcast", 2, emitBroadcast},
      {"linalg.reduce", 2, emitReduce},
  };
  emitOneOf(f, ops);
}

std::vector<std::string> linalgOpNames() {
  std::vector<std::string> names = {
      "linalg.broadcast", "linalg.copy",  "linalg.elementwise", "linalg.fill",
      "linalg.generic",   "linalg.index", "linalg.map",         "linalg.reduce",
      "linalg.transpose", "linalg.yield"};
  names.insert(names.end(), std::begin(binaryOps), std::end(binaryOps));
  for (const Contraction &row : contractions)
    names.emplace_back(row.op);
  return names;
}

} // namespace phifuzz::gen::loops
