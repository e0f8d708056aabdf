#pragma once

#include "generators/Choices.h"
#include "generators/Writer.h"
#include "generators/common/Type.h"

#include <optional>
#include <set>

namespace phifuzz::gen::cfg {

/// A storage buffer. Its name is that of the global and of its type's alias.
struct Buffer {
  llvm::StringRef name;
  Type element;
  /// The elements in use. A buffer with none is not declared.
  unsigned length = 0;
};

/// A function that later ones may call.
struct Callee {
  std::string name;
  std::vector<Type> parameters;
  /// Whether a pointer to an i32 variable follows the other parameters.
  bool takesPointer = false;
  std::optional<Type> result;
};

/// The parts of a `spirv.module` that its functions share.
class Shader {
public:
  Shader(Choices &choices, unsigned release)
      : choices(choices), release(release) {}

  /// Whether this case may use a type. If so, the module now declares what the
  /// type needs.
  bool allows(Type type);
  /// A type that this case may use.
  Type randomType();
  void require(llvm::StringRef capability) { capabilities.insert(capability); }

  /// A fresh symbol, `@spec3`.
  std::string symbol(llvm::StringRef stem) { return cat('@', stem, symbols++); }

  /// The whole module, around the text of its functions.
  std::string finish(llvm::StringRef functions);

  /// How many leading elements of `input` and `floats` are read.
  static constexpr unsigned inputCount = 4;
  /// Element 0 of `output` holds a hash of the path. Each other element of it,
  /// and of `floats`, belongs to one place in the program.
  Buffer input{"input", i32, inputCount};
  Buffer output{"output", i32, 1};
  Buffer floats{"floats", f32};

  /// Specialization constants, and variables other than buffers.
  Writer globals;
  /// The symbols of the built-in variables.
  std::set<std::string> interface;
  std::vector<Callee> callees;
  Choices &choices;
  /// The major version of the MLIR under test.
  unsigned release;

private:
  std::set<llvm::StringRef> capabilities{"Shader"};
  unsigned symbols = 0;
};

std::string pointerType(llvm::StringRef pointee, llvm::StringRef storage);

/// Writes `text` line by line, at the writer's indentation.
void splice(Writer &writer, llvm::StringRef text);

} // namespace phifuzz::gen::cfg
