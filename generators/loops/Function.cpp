#include "generators/loops/Function.h"

#include "generators/common/ScalarOps.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

/// Keeps a run to a few hundred ops.
constexpr int64_t maxElements = 36;

Palette paletteOf(const LoopPlan &plan) {
  return {.types = {plan.element},
          .forSpirv = plan.goal == LoopPlan::Spirv,
          .indexOps = false,
          .mathOps = false,
          .release = plan.release};
}

} // namespace

Function::Function(Choices &choices, Writer &out, const LoopPlan &plan)
    : choices(choices), out(out), plan(plan),
      builder(choices, out, paletteOf(plan)), seed{"%seed", i32},
      scalar{"%scalar", plan.element}, linesBefore(out.size()) {
  builder.add(scalar);
  builder.takeUnused();
  for (int64_t count = choices.between(1, 3); count > 0; --count)
    extents.push_back(choices.pick({2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8}));
  if (choices.percent(40) && choices.take("shape/unit-extent"))
    extents.push_back(1);
}

Function::Scope::Scope(Function &function, int64_t trips)
    : function(function), values(function.builder),
      variableCount(function.variables.size()), outerTrips(function.trips),
      outerIndependence(function.independence) {
  ++function.depth;
  function.trips *= trips;
}

Function::Scope::~Scope() {
  --function.depth;
  function.trips = outerTrips;
  function.variables.resize(variableCount);
  function.independence = std::move(outerIndependence);
  std::erase_if(function.arrays, [this](const Array &array) {
    return array.depth > function.depth;
  });
}

Extents Function::randomShape(size_t minRank) {
  size_t rank = choices.pick({1, 1, 1, 2, 2, 2, 2, 3});
  if (choices.percent(6) && minRank == 0 && choices.take("shape/rank-0"))
    rank = 0;
  Extents shape;
  while (shape.size() < std::max(rank, minRank))
    shape.push_back(randomExtent());
  while (product(shape) > maxElements)
    --*std::ranges::max_element(shape);
  return shape;
}

Array Function::newArray(Extents shape) {
  std::string name = out.value();
  return {.name = name,
          .element = plan.element,
          .shape = std::move(shape),
          .isTensor = plan.style == LoopPlan::LinalgOnTensors,
          .root = name,
          .depth = depth};
}

Array Function::newArrayLike(const Array &model) {
  Array array = newArray(model.shape);
  array.hiddenDims = model.hiddenDims;
  return array;
}

void Function::hideSomeDims(Array &array) {
  if (isNotLowered(*this) && !wantsStaticShapes && array.rank() > 0 &&
      choices.percent(20) && choices.take("shape/dynamic"))
    array.hiddenDims = choices.between(1, (1 << array.rank()) - 1);
}

Array Function::add(Array array) {
  return arrays.emplace_back(std::move(array));
}

Array Function::addBuffer(Extents shape) {
  Array buffer = newArray(std::move(shape));
  buffer.isTensor = false;
  buffer.depth = 0;
  hideSomeDims(buffer);
  return parameters.emplace_back(std::move(buffer));
}

Array Function::addInput(Extents shape) {
  Array buffer = addBuffer(std::move(shape));
  if (plan.style != LoopPlan::LinalgOnTensors)
    return add(buffer);
  if (plan.callsKernel) {
    parameters.back().isTensor = true;
    return add(parameters.back());
  }
  Array tensor = newArrayLike(buffer);
  out.line(tensor.name, " = bufferization.to_tensor ", buffer.name,
           " restrict : ", buffer.type(), " to ", tensor.type());
  return add(tensor);
}

std::optional<Array>
Function::find(llvm::function_ref<bool(const Array &)> fits) {
  std::vector<const Array *> candidates;
  for (const Array &array : arrays)
    if (!(wantsStaticShapes && array.hiddenDims) && fits(array))
      candidates.insert(candidates.end(), array.isUnread ? 4 : 1, &array);
  if (candidates.empty())
    return std::nullopt;
  return choices.percent(30) ? *candidates.back() : *choices.pick(candidates);
}

Array Function::read() {
  std::optional<Array> array =
      find([this](const Array &candidate) { return mayRead(candidate); });
  if (!array)
    return addInput(randomShape());
  markRead(*array);
  return *array;
}

Array Function::read(const Extents &shape) {
  std::optional<Array> array = find([&](const Array &candidate) {
    return candidate.shape == shape && mayRead(candidate);
  });
  if (!array || (parameters.size() < 4 && choices.percent(25)))
    return addInput(shape);
  markRead(*array);
  return *array;
}

void Function::setUnread(const Array &array, bool isUnread) {
  for (Array &other : arrays)
    if (other.name == array.root)
      other.isUnread = isUnread;
}

void Function::markRead(const Array &array) { setUnread(array, false); }

void Function::markWritten(const Array &array) {
  setUnread(array, llvm::none_of(parameters, [&](const Array &parameter) {
              return parameter.name == array.root;
            }));
}

std::vector<Array> Function::unreadArrays() const {
  std::vector<Array> unread;
  llvm::copy_if(arrays, std::back_inserter(unread),
                [](const Array &array) { return array.isUnread; });
  return unread;
}

bool Function::mayRead(const Array &array) const {
  return !independence || array.root != independence->root;
}

bool Function::mayWrite(const Array &array) const {
  return !independence || array.depth > independence->depth;
}

std::string Function::writeDim(const Array &array, size_t dim) {
  Value position = builder.constant(indexType, static_cast<int64_t>(dim));
  return out.define(array.isTensor ? "tensor" : "memref", ".dim ", array.name,
                    ", ", position.name, " : ", array.type());
}

std::string Function::writeOpaque(int64_t extent) {
  for (const Array &array : llvm::reverse(arrays))
    for (size_t dim = 0; dim < array.rank(); ++dim)
      if (array.hides(dim) && array.shape[dim] == extent)
        return writeDim(array, dim);
  return builder.constant(indexType, extent).name;
}

std::string Function::writeHiddenExtents(const Array &array) {
  std::vector<std::string> values;
  for (size_t dim = 0; dim < array.rank(); ++dim)
    if (array.hides(dim))
      values.push_back(writeOpaque(array.shape[dim]));
  return llvm::join(values, ", ");
}

std::string Function::materialize(const Index &index) {
  if (index.isConstant())
    return builder.constant(indexType, index.low).name;
  if (StringRef value = index.value(); !value.empty())
    return value.str();
  return out.define("affine.apply ", appliedMap(index));
}

std::string Function::writeAccess(const Cell &cell) {
  std::vector<std::string> values;
  values.reserve(cell.subscripts.size());
  for (const Index &subscript : cell.subscripts)
    values.push_back(materialize(subscript));
  return cat(cell.array.name, '[', llvm::join(values, ", "), ']');
}

void Function::addIndexValue(const std::string &name) {
  builder.add(builder.cast("arith.index_cast", {name, indexType},
                           plan.element.isInteger() ? plan.element : i32));
}

void Function::compute() {
  for (int64_t count = choices.between(0, 2); count > 0; --count) {
    // The loops are the subject here, so most ops are the plainest.
    if (choices.percent(30)) {
      emitRandomOp(builder, plan.element);
      continue;
    }
    StringRef op = plan.element.isFloat()
                       ? choices.pick({"arith.addf", "arith.mulf"})
                       : choices.pick({"arith.addi", "arith.subi", "arith.muli",
                                       "arith.xori"});
    Value lhs = builder.pick(plan.element);
    Value rhs = builder.pick(plan.element);
    builder.add(builder.apply(op, {lhs, rhs}));
  }
}

Value Function::collect() {
  std::optional<Value> sum;
  for (const Value &unused : builder.takeUnused()) {
    std::optional<Value> term = builder.convert(unused, plan.element);
    if (!term)
      continue;
    StringRef op = plan.element.isFloat()
                       ? "arith.addf"
                       : choices.pick({"arith.addi", "arith.subi"});
    sum = sum ? builder.apply(op, {*sum, *term}) : *term;
  }
  return sum ? *sum : builder.pick(plan.element);
}

void emitOneOf(Function &function, llvm::ArrayRef<Statement> statements) {
  Choices::Scope statementDraws(function.choices, Part::Statement);
  std::vector<const Statement *> urn;
  for (const Statement &statement : statements)
    if (!statement.fits || statement.fits(function))
      urn.insert(urn.end(), statement.weight, &statement);
  const Statement *drawn = nullptr;
  do
    drawn = function.choices.pick(urn);
  while (!drawn->feature.empty() && !function.choices.take(drawn->feature));
  drawn->emit(function);
}

} // namespace phifuzz::gen::loops
