#include "oracles/refinement/Directives.h"

#include "core/Errors.h"
#include "core/Pipeline.h"
#include "oracles/machine/FloatFormat.h"
#include "oracles/refinement/Difference.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <charconv>
#include <cmath>

using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::StringRef;

namespace phifuzz::refinement {
namespace {

using machine::Type;
using machine::Value;

std::string nameOf(Type type) {
  if (type.kind == Type::Index)
    return "index";
  if (type.isSmallFloat())
    return formatv("this float of {0} bits", unsigned(type.width));
  StringRef prefix = type.kind == Type::BFloat ? "bf" : "f";
  return formatv("{0}{1}", type.isFloat() ? prefix : "i", unsigned(type.width));
}

/// Either the signed or the unsigned reading must fit.
std::optional<uint64_t> parseInteger(StringRef text, Type type) {
  if (type.width == 1 && (text == "true" || text == "false"))
    return text == "true";
  bool negative = text.consume_front("-");
  unsigned radix = text.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t magnitude = 0;
  if (text.getAsInteger(radix, magnitude) ||
      magnitude > (negative ? type.signBit() : type.mask()))
    return std::nullopt;
  return (negative ? -magnitude : magnitude) & type.mask();
}

/// Hexadecimal digits are the float's bits.
std::optional<uint64_t> parseFloat(StringRef text, Type type) {
  if (text.starts_with_insensitive("0x"))
    return parseInteger(text, type);
  double number = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end())
    return std::nullopt;
  uint64_t bits = fromDouble(number, type);
  if (std::isinf(toDouble(bits, type)) && !std::isinf(number))
    return std::nullopt;
  return bits;
}

/// One `key = literals` line.
struct Directive {
  const Case &testCase;
  StringRef kind;
  unsigned number;
  const Literals &literals;

  std::string position() const {
    return formatv("{0}:{1}: {2}{3}", testCase.file,
                   literals.line ? literals.line : testCase.line, kind, number);
  }
  Error fail(const llvm::Twine &why) const {
    return badInput(position() + " " + why);
  }

  Expected<std::vector<Value>> parse(Type type) const {
    std::vector<Value> values;
    for (StringRef text : literals.values) {
      text.consume_front("+");
      std::optional<uint64_t> bits =
          type.isFloat() ? parseFloat(text, type) : parseInteger(text, type);
      if (!bits)
        return fail("has '" + text + "', which is not a value of " +
                    nameOf(type));
      values.push_back(Value::of(*bits));
    }
    return values;
  }

  Expected<const Port &> portIn(const std::vector<Port> &ports) const {
    if (number < ports.size() && ports[number].kind != Port::Absent)
      return ports[number];
    return fail(formatv("names {0} that the entry does not have",
                        kind == "result" ? "a result" : "an argument"));
  }

  /// The values, for a port with room for `capacity` scalars.
  Expected<std::vector<Value>> parse(const Port &port,
                                     uint64_t capacity) const {
    if (literals.values.size() > capacity)
      return fail(formatv("has {0} elements, but there is room for {1}",
                          literals.values.size(), capacity));
    if (port.inMemory() && !port.shape.empty() && !literals.isList)
      return fail("is a buffer, so its elements go in brackets");
    return parse(port.scalar);
  }
};

Expected<Shape> parseShape(const Directive &directive, const Port &port) {
  constexpr Type i64 = Type::integer(64);
  Expected<std::vector<Value>> extents = directive.parse(i64);
  if (!extents)
    return extents.takeError();
  Shape shape;
  for (const Value &extent : *extents)
    shape.push_back(i64.signExtend(extent.bits));
  auto fits = [](int64_t extent, int64_t stated) {
    return extent >= 0 && (stated < 0 || extent == stated);
  };
  if (!llvm::equal(shape, port.shape, fits))
    return directive.fail("does not fit the shape of the argument's type");
  if (sizeOf(port, shape) > maxArgumentSize)
    return directive.fail(
        formatv("has more than {0} elements", maxArgumentSize));
  return shape;
}

/// The smallest shape, with all dynamic extents equal, that has room.
Shape shapeHolding(const Port &port, size_t count) {
  for (size_t extent = 0; extent < count; ++extent)
    if (sizeOf(port, shapeWith(port, extent)) >= count)
      return shapeWith(port, extent);
  return shapeWith(port, count);
}

/// What the pipeline gives a kernel that states no workgroup size.
Dim3 workgroupSizeIn(StringRef pipeline) {
  Dim3 size = {1, 1, 1};
  if (!pipeline.contains("workgroup-size"))
    return size;
  for (const PassStep &step :
       llvm::expectedToOptional(parsePipeline(pipeline)).value_or(Pipeline()))
    for (StringRef option : step.options)
      if (step.name == "test-spirv-entry-point-abi" &&
          option.consume_front("workgroup-size="))
        for (uint32_t &extent : size) {
          auto [first, rest] = option.trim("{}").split(',');
          llvm::to_integer(first.trim(), extent);
          option = rest;
        }
  return size;
}

Error checkExpectation(const Directive &directive, const Port &port,
                       uint64_t capacity, const Run &run, Place place) {
  Expected<std::vector<Value>> expected = directive.parse(port, capacity);
  if (!expected)
    return expected.takeError();
  if (!run.ending.finished())
    return Error::success();
  const Array &actual =
      (place.kind == Place::Buffer ? run.buffers : run.results)[place.number];
  for (auto [i, value] : llvm::enumerate(*expected)) {
    place.element = i;
    if (i >= actual.values.size() ||
        !allows({actual.type, actual.values[i]}, {port.scalar, value}))
      return broken(formatv("{0} has {1}, but the reference gives {2}",
                            directive.position(), directive.literals.values[i],
                            place.describe(run)));
  }
  return Error::success();
}

Literals literalsOf(const Array &array, bool isList) {
  Literals literals = {.isList = isList};
  for (const Value &value : array.values)
    literals.values.push_back(format(value, array.type));
  return literals;
}

} // namespace

Shape shapeWith(const Port &port, int64_t extent) {
  Shape shape = port.shape;
  for (int64_t &size : shape)
    if (size < 0)
      size = port.header + extent * port.step;
  return shape;
}

uint64_t sizeOf(const Port &port, const Shape &shape) {
  return port.kind == Port::Absent ? 0
                                   : port.layoutFor(shape).span * port.lanes;
}

Expected<Given> bindInputs(const Case &testCase, const Signature &signature) {
  const Inputs &inputs = testCase.inputs;
  Given given = {
      .grid = inputs.grid.value_or(signature.grid.value_or(Dim3{1, 1, 1})),
      .block = signature.block.value_or(workgroupSizeIn(testCase.pipeline))};
  for (const auto &[number, literals] : inputs.shapes) {
    Directive directive = {testCase, "shape", number, literals};
    Expected<const Port &> port = directive.portIn(signature.arguments);
    if (!port)
      return port.takeError();
    if (Error error =
            parseShape(directive, *port).moveInto(given.shapes[number]))
      return error;
    // What stands before a runtime array is there whatever the line says.
    for (int64_t &extent : given.shapes[number])
      extent = std::max(extent, port->header);
  }
  for (const auto &[number, literals] : inputs.args) {
    Directive directive = {testCase, "arg", number, literals};
    Expected<const Port &> port = directive.portIn(signature.arguments);
    if (!port)
      return port.takeError();
    Array array = {port->scalar,
                   given.shapes.contains(number)
                       ? given.shapes[number]
                       : shapeHolding(*port, literals.values.size())};
    uint64_t size = sizeOf(*port, array.shape);
    if (Error error = directive.parse(*port, size).moveInto(array.values))
      return error;
    array.values.resize(std::min(size, maxArgumentSize));
    given.arguments[number] = std::move(array);
  }
  return given;
}

Expected<machine::Specializations>
bindSpecializations(const Case &testCase, const Signature &signature) {
  machine::Specializations bound;
  for (const auto &[id, literals] : testCase.inputs.specs) {
    Directive directive = {testCase, "spec", id, literals};
    auto constant = llvm::find_if(signature.specConstants,
                                  [&](const machine::SpecConstant &c) {
                                    return c.id == directive.number;
                                  });
    if (constant == signature.specConstants.end())
      return directive.fail("names a specialization constant that the entry "
                            "does not have");
    Expected<std::vector<Value>> values = directive.parse(constant->type);
    if (!values)
      return values.takeError();
    if (values->size() != 1)
      return directive.fail("must have one value");
    bound[id] = values->front().bits;
  }
  return bound;
}

Error checkExpectations(const Case &testCase, const Signature &signature,
                        const InputSet &inputs, const Run &run) {
  for (const auto &[number, literals] : testCase.expectedBuffers) {
    Directive directive = {testCase, "expect", number, literals};
    Expected<const Port &> port = directive.portIn(signature.arguments);
    if (!port)
      return port.takeError();
    if (!port->isBuffer())
      return directive.fail("names an argument that is no buffer");
    if (Error error = checkExpectation(directive, *port,
                                       inputs.arguments[number].values.size(),
                                       run, {Place::Buffer, number}))
      return error;
  }
  for (const auto &[number, literals] : testCase.expectedResults) {
    Directive directive = {testCase, "result", number, literals};
    Expected<const Port &> port = directive.portIn(signature.results);
    if (!port)
      return port.takeError();
    if (Error error = checkExpectation(
            directive, *port, sizeOf(*port, shapeWith(*port, maxArgumentSize)),
            run, {Place::Result, number}))
      return error;
  }
  return Error::success();
}

bool decidesExpectations(const Case &testCase, const Run &run) {
  auto decides = [&](const auto &lines, const std::vector<Array> &outputs) {
    return llvm::all_of(lines, [&](const auto &line) {
      const auto &[number, literals] = line;
      return number < outputs.size() &&
             llvm::all_of(
                 llvm::ArrayRef(outputs[number].values)
                     .take_front(literals.values.size()),
                 [](const Value &value) {
                   return value.state <= machine::State::Inexact;
                 });
    });
  };
  return decides(testCase.expectedBuffers, run.buffers) &&
         decides(testCase.expectedResults, run.results);
}

Inputs toDirectives(const InputSet &inputs, const Signature &signature) {
  Inputs directives;
  if (signature.isKernel &&
      inputs.grid != signature.grid.value_or(Dim3{1, 1, 1}))
    directives.grid = inputs.grid;
  for (auto [i, port, array] :
       llvm::enumerate(signature.arguments, inputs.arguments)) {
    if (port.kind == Port::Absent)
      continue;
    directives.args[i] = literalsOf(array, port.inMemory() || port.lanes > 1);
    if (array.shape != port.shape)
      for (int64_t extent : array.shape)
        directives.shapes[i].values.push_back(std::to_string(extent));
  }
  return directives;
}

} // namespace phifuzz::refinement
