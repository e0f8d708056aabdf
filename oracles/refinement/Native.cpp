#include "oracles/refinement/Native.h"

#include "oracles/refinement/Difference.h"
#include "oracles/refinement/Judge.h"

#include <cstring>

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz {
namespace {

using namespace refinement;
using machine::Value;

/// One entry, ready to run in all three ways.
class Comparer {
public:
  Comparer(const Subject &subject, mlir::Operation *ir,
           const BaselineOptions &options, NativeCode &code)
      : subject(subject), narrowIndex(options.narrowIndex), code(code) {
    if (subject.source && subject.source->externals.empty())
      compiled = llvm::expectedToOptional(
                     subject.loadFrom({.ir = ir, .narrowIndex = narrowIndex}))
                     .value_or(nullptr);
    if (compiled && compiled->lowered && !compiled->signature.isKernel)
      entry = code.find(subject.entry.name);
  }

  bool canRun() const { return entry != nullptr; }
  InputSet inputs(unsigned number) const {
    return chooseInputs(number, subject.signature(), subject.given,
                        Constants(subject.source->origins), narrowIndex);
  }
  Run onMachine(const InputSet &set) const { return compiled->run(set, {}); }
  /// It reads only what `defined`, the machine's run, shows to be there.
  Run natively(const InputSet &set, const Run &defined) const;

private:
  const Subject &subject;
  bool narrowIndex;
  NativeCode &code;
  std::unique_ptr<Executable> compiled;
  NativeCode::Entry entry = nullptr;
};

Value scalarAt(uint64_t address, machine::Type type) {
  uint64_t bits = 0;
  std::memcpy(&bits, std::bit_cast<const void *>(address), type.bytes());
  return Value::of(bits & type.mask());
}

Array readResult(const Port &port, ArrayRef<Value> registers,
                 machine::Type index, const Array &defined) {
  if (!port.inMemory())
    return {port.scalar, {}, registers.vec()};
  auto number = [&](size_t i) { return index.signExtend(registers[i].bits); };
  size_t rank = port.shape.size();
  Array array = {port.scalar};
  for (size_t axis = 0; axis < rank; ++axis)
    array.shape.push_back(number(2 + axis));
  if (array.shape != defined.shape)
    return array;
  for (auto [i, value] : llvm::enumerate(defined.values)) {
    uint64_t element = number(1), rest = i / port.lanes;
    for (size_t axis = rank; axis-- > 0; rest /= array.shape[axis])
      element += rest % array.shape[axis] * number(2 + rank + axis);
    uint64_t offset =
        (element * port.lanes + i % port.lanes) * port.scalar.bytes();
    array.values.push_back(
        value.state > machine::State::Inexact
            ? value
            : scalarAt(registers[0].bits + offset, port.scalar));
  }
  return array;
}

Run Comparer::natively(const InputSet &set, const Run &defined) const {
  const LoweredSignature &lowered = *compiled->lowered;
  LoweredSignature::Values registers;
  llvm::SmallVector<uint64_t> buffers;
  code.release();
  for (auto [port, array] : llvm::zip(lowered.whole.arguments, set.arguments)) {
    unsigned bytes = port.scalar.bytes();
    auto *memory = static_cast<char *>(
        port.inMemory() ? code.allocate(array.values.size() * bytes) : nullptr);
    buffers.push_back(std::bit_cast<uint64_t>(memory));
    for (auto [i, given] : llvm::enumerate(array.values)) {
      Value value = convert(given, array.type, port.scalar);
      if (memory)
        std::memcpy(memory + i * bytes, &value.bits, bytes);
      else
        registers.push_back(value);
    }
    if (!memory)
      continue;
    Port::Layout layout = port.layoutFor(array.shape);
    registers.append({Value::of(buffers.back()), Value::of(layout.offset)});
    for (int64_t number :
         llvm::concat<const int64_t>(array.shape, layout.strides))
      registers.push_back(Value::of(number));
  }

  auto arguments = llvm::map_to_vector(lowered.argumentsFrom(registers),
                                       [](Value value) { return value.bits; });
  llvm::SmallVector<uint64_t> words(lowered.resultScalars());
  code.call(entry, arguments.data(), words.data());
  registers = lowered.resultsFrom(llvm::map_to_vector(words, Value::of));

  Run run = {.buffers = defined.buffers};
  for (auto [buffer, start] : llvm::zip(run.buffers, buffers))
    for (auto [i, value] : llvm::enumerate(buffer.values))
      value = scalarAt(start + i * buffer.type.bytes(), buffer.type);
  ArrayRef<Value> rest = registers;
  auto index =
      machine::Type::integer(lowered.indexWidth ? lowered.indexWidth : 64);
  for (auto [port, result] :
       llvm::zip(lowered.whole.results, defined.results)) {
    run.results.push_back(
        readResult(port, rest.take_front(port.registers()), index, result));
    rest = rest.drop_front(port.registers());
  }
  return run;
}

std::vector<Subject> subjectsOf(const Case &testCase, mlir::Operation *source) {
  auto subjects = llvm::expectedToOptional(findSubjects(testCase, {source}));
  return subjects ? std::move(*subjects) : std::vector<Subject>();
}

} // namespace

Comparison compareNatively(const Case &testCase, mlir::Operation *source,
                           mlir::Operation *ir, const BaselineOptions &options,
                           NativeCode &code, StringRef name) {
  RunLimits limits(options);
  Comparison total;
  for (const Subject &subject : subjectsOf(testCase, source)) {
    Comparer comparer(subject, ir, options, code);
    for (unsigned i = 0; comparer.canRun() && i < options.inputSets; ++i) {
      InputSet inputs = comparer.inputs(i);
      Run expected = comparer.onMachine(inputs);
      if (!expected.ending.finished())
        continue;
      Judge judge = {subject, inputs, expected, limits, "compiled", name};
      if (accumulate(total, judge(comparer.natively(inputs, expected))))
        return total;
    }
  }
  return total;
}

std::string observeNatively(const Inputs &inputs, mlir::Operation *source,
                            mlir::Operation *ir, const BaselineOptions &options,
                            NativeCode &code) {
  std::vector<Subject> subjects = subjectsOf({.inputs = inputs}, source);
  if (subjects.empty())
    return "";
  Comparer comparer(subjects.front(), ir, options, code);
  if (!comparer.canRun())
    return "";
  InputSet set = comparer.inputs(0);
  Run expected = subjects.front().source->run(set, {});
  Run compiled = comparer.onMachine(set);
  if (!expected.ending.finished() || !compiled.ending.finished())
    return "";
  std::optional<Place> place = findDifference(expected, compiled);
  return place ? place->describe(comparer.natively(set, compiled)) : "";
}

} // namespace phifuzz
