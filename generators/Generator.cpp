#include "generators/Generator.h"

// kernel

// cfg

// loops

// blocks async mapping

// openacc

namespace phifuzz {

llvm::ArrayRef<Generator> allGenerators() {
  static const std::vector<Generator> generators = {
      // kernel

      // cfg

      // loops

      // blocks async mapping

      // openacc
  };
  return generators;
}

const Generator *findGenerator(llvm::StringRef name) {
  for (const Generator &generator : allGenerators())
    if (generator.name == name)
      return &generator;
  return nullptr;
}

} // namespace phifuzz
