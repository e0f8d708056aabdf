#pragma once

#include "generators/Choices.h"
#include "generators/openacc/GenericOp.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace phifuzz::openacc {

class Builder;

/// The top-level ops of a program.
class Module {
public:
  /// A minimal module has nothing that its ops could do without.
  Module(Choices &choices, bool isMinimal)
      : choices(choices), isMinimal(isMinimal) {}

  /// A fresh symbol, without `@`.
  std::string symbol(llvm::StringRef stem) { return cat(stem, symbols++); }

  /// Adds what `write` writes, where no function's arguments are in reach.
  void addOps(llvm::function_ref<void(Builder &)> write);
  /// Adds a function that has the arguments which its body asks for.
  void addFunction(llvm::StringRef name,
                   llvm::function_ref<void(Builder &)> writeBody);
  /// The symbol that `key` stands for. The first call adds it with `write`.
  std::string
  addOnce(const std::string &key,
          llvm::function_ref<void(Builder &, llvm::StringRef symbol)> write);

  Choices &choices;
  const bool isMinimal;
  std::string text;

private:
  std::map<std::string, std::string> shared;
  unsigned symbols = 0;
};

/// Writes one top-level op, and makes operands as they are asked for: each is
/// by chance a block argument or an op's result.
class Builder {
public:
  Builder(Module &module, bool isFunction)
      : module(module), choices(module.choices), isFunction(isFunction) {}

  /// Whether to use the optional feature `op/detail` here.
  bool wants(llvm::StringRef op, llvm::StringRef detail, unsigned chance = 40);

  /// A new argument of the function.
  Value argument(llvm::StringRef type);
  Value constant(int64_t value, llvm::StringRef type);
  /// A positive one, where it is a constant. Of any type if none is given.
  Value integer(llvm::StringRef type = "");
  Value condition();
  /// New storage.
  Value allocate(llvm::StringRef type);
  /// Old or new storage, of any type if none is given.
  Value variable(llvm::StringRef type = "");

  /// Runs `write` with `visible` among the values to pick from. What it defines
  /// is out of reach afterwards.
  void scope(const Values &visible, llvm::function_ref<void()> write);
  /// A region whose body is a scope that `terminator` ends.
  Region region(llvm::StringRef terminator, std::function<void()> body,
                const Values &arguments = {});
  Value write(const GenericOp &op) { return op.write(out); }

  Module &module;
  Choices &choices;
  Writer out;
  Values arguments;

private:
  /// A value in reach, or one without a name.
  Value existing(llvm::StringRef type);
  Value global(llvm::StringRef type);

  const bool isFunction;
  Values locals;
};

} // namespace phifuzz::openacc
