#include "oracles/refinement/Halves.h"

#include "oracles/machine/Scalar.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;
using phifuzz::machine::Type;
using phifuzz::machine::Value;

namespace phifuzz::refinement {

bool isHalfOf(Type half, Type whole) {
  return whole.kind == Type::Integer && half.kind == Type::Integer &&
         2 * half.width == whole.width;
}

Value joinHalves(const Value &low, const Value &high, Type whole) {
  unsigned shift = whole.width / 2;
  return tainted(low.bits | high.bits << shift,
                 low.unknown() | high.unknown() << shift, lessKnown(low, high));
}

namespace {

void split(Array &array, Type half) {
  if (!isHalfOf(half, array.type))
    return;
  std::vector<Value> halves;
  for (const Value &value : array.values)
    for (unsigned shift : {0U, unsigned(half.width)})
      halves.push_back(tainted(value.bits >> shift & half.mask(),
                               value.unknown() >> shift & half.mask(), value));
  array.type = half;
  array.values = std::move(halves);
}

void join(Array &array, Type whole) {
  // A lone value stands for a memref that cannot be read.
  if (!isHalfOf(array.type, whole) || array.values.size() == 1)
    return;
  std::vector<Value> joined;
  for (size_t i = 0; i + 1 < array.values.size(); i += 2)
    joined.push_back(joinHalves(array.values[i], array.values[i + 1], whole));
  array.type = whole;
  array.values = std::move(joined);
}

/// Whether any port was made whole.
bool makeWhole(std::vector<Port> &ports, ArrayRef<Port> wholes) {
  bool changed = false;
  for (auto [port, whole] : llvm::zip(ports, wholes)) {
    if (!isHalfOf(port.scalar, whole.scalar) || port.lanes != 2 * whole.lanes)
      continue;
    port.scalar = whole.scalar;
    port.lanes = whole.lanes;
    changed = true;
  }
  return changed;
}

class WholeIntegers : public Executable {
public:
  WholeIntegers(std::unique_ptr<Executable> function, Signature whole)
      : halved(std::move(function)) {
    signature = std::move(whole);
    usesSpirv = halved->usesSpirv;
    externals = halved->externals;
    origins = halved->origins;
  }

  Run run(const InputSet &inputs, machine::RunOptions options) override {
    InputSet halves = inputs;
    for (auto [array, port] :
         llvm::zip(halves.arguments, halved->signature.arguments))
      split(array, port.scalar);
    Run run = halved->run(halves, options);
    for (auto [array, port] : llvm::zip(run.buffers, signature.arguments))
      join(array, port.scalar);
    for (auto [array, port] : llvm::zip(run.results, signature.results))
      join(array, port.scalar);
    return run;
  }

  DriverRuns run(ArrayRef<const InputSet *>, const machine::RunOptions &,
                 Driver &) override {
    return {job::Result::Unsupported, "its host code takes emulated integers"};
  }

private:
  std::unique_ptr<Executable> halved;
};

} // namespace

std::unique_ptr<Executable>
withWholeIntegers(std::unique_ptr<Executable> function,
                  const Signature &source) {
  Signature whole = function->signature;
  bool takesHalves = makeWhole(whole.arguments, source.arguments);
  if (!makeWhole(whole.results, source.results) && !takesHalves)
    return function;
  return std::make_unique<WholeIntegers>(std::move(function), std::move(whole));
}

} // namespace phifuzz::refinement
