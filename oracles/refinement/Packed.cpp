#include "oracles/refinement/Packed.h"

#include "oracles/machine/Scalar.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using llvm::ArrayRef;

namespace phifuzz::refinement {
namespace {

using machine::Type;
using machine::Value;

bool isPacked(const Port &port, const Port &narrow) {
  return port.kind == Port::MemRef && narrow.kind == Port::MemRef &&
         port.shape.size() <= 1 && port.strides.empty() &&
         narrow.strides.empty() && port.lanes == 1 && narrow.lanes == 1 &&
         port.scalar.kind == Type::Integer &&
         narrow.scalar.kind != Type::Index &&
         port.scalar.width > narrow.scalar.width &&
         port.scalar.width % narrow.scalar.width == 0;
}

Array pack(const Array &narrow, const Port &port) {
  unsigned width = narrow.type.width, perWord = port.scalar.width / width;
  Array words{port.scalar};
  words.values.resize(llvm::divideCeil(narrow.values.size(), perWord));
  for (auto [i, value] : llvm::enumerate(narrow.values))
    words.values[i / perWord].bits |= value.bits << (i % perWord * width);
  words.shape.assign(port.shape.size(), words.values.size());
  return words;
}

Array unpack(const Array &words, Array narrow) {
  unsigned width = narrow.type.width, perWord = words.type.width / width;
  for (auto [i, value] : llvm::enumerate(narrow.values)) {
    const Value &word = words.values[i / perWord];
    unsigned shift = i % perWord * width;
    value = tainted(word.bits >> shift & narrow.type.mask(),
                    word.unknown() >> shift & narrow.type.mask(), word);
  }
  return narrow;
}

class UnpackedBuffers : public Executable {
public:
  UnpackedBuffers(std::unique_ptr<Executable> function, Signature unpacked)
      : packed(std::move(function)) {
    signature = std::move(unpacked);
    externals = packed->externals;
    origins = packed->origins;
  }

  Run run(const InputSet &inputs, machine::RunOptions options) override {
    ArrayRef<Port> ports = packed->signature.arguments;
    InputSet words = inputs;
    for (auto [array, port, narrow] :
         llvm::zip(words.arguments, ports, signature.arguments))
      if (isPacked(port, narrow))
        array = pack(array, port);
    Run run = packed->run(words, options);
    for (auto [array, given, port, narrow] :
         llvm::zip(run.buffers, inputs.arguments, ports, signature.arguments))
      if (isPacked(port, narrow))
        array = unpack(array, given);
    return run;
  }

  DriverRuns run(ArrayRef<const InputSet *>, const machine::RunOptions &,
                 Driver &) override {
    return {job::Result::Unsupported, "its host code takes packed buffers"};
  }

private:
  std::unique_ptr<Executable> packed;
};

} // namespace

std::unique_ptr<Executable>
withUnpackedBuffers(std::unique_ptr<Executable> function,
                    const Signature &source) {
  Signature unpacked = function->signature;
  bool hasPacked = false;
  for (auto [port, narrow] : llvm::zip(unpacked.arguments, source.arguments))
    if (isPacked(port, narrow)) {
      port = narrow;
      hasPacked = true;
    }
  return hasPacked ? std::make_unique<UnpackedBuffers>(std::move(function),
                                                       std::move(unpacked))
                   : std::move(function);
}

} // namespace phifuzz::refinement
