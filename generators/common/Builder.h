#pragma once

#include "generators/Choices.h"
#include "generators/Writer.h"
#include "generators/common/Type.h"

#include "llvm/ADT/ArrayRef.h"

#include <algorithm>
#include <map>
#include <optional>

namespace phifuzz::gen {

/// What one program computes with.
struct Palette {
  /// Random ops draw their types from these; repeat one to favour it. Every
  /// program may hold i1, i32 and index as well.
  std::vector<Type> types = {i32};
  /// The integer types that the target computes in 32 bits: narrow ones in one
  /// word, i64 in two.
  std::vector<Type> emulated;
  /// The program is lowered to SPIR-V, so ops with no lowering are left out.
  bool forSpirv = false;
  /// Allows ops of the index dialect, and of the math dialect.
  bool indexOps = true;
  bool mathOps = true;
  /// Allows ops whose result is only close to one number, such as `math.sin`.
  bool inexactOps = false;
  unsigned release = 22;

  bool emulates(Type type) const {
    return std::ranges::count(emulated, type.element()) != 0;
  }
};

/// Writes the ops of one function, and knows the values that are in scope.
///
/// No value in scope is poison, and each `index` value fits a signed 32-bit
/// number, so that both widths give the same run. `add` must keep it so.
class Builder {
public:
  Builder(Choices &choices, Writer &out, Palette palette)
      : choices(choices), out(out), palette(std::move(palette)) {}

  /// Stands for a region, or for the blocks that one block dominates: values
  /// and constants made while it lives are forgotten when it ends.
  class Scope {
  public:
    explicit Scope(Builder &builder);
    Scope(const Scope &) = delete;
    ~Scope();

  private:
    Builder &builder;
    size_t outerStart;
    size_t constantCount;
  };

  /// Lets later ops use `value`, and returns it.
  Value add(Value value);
  /// Has `takeUnused` return `value`, but lets no op use it.
  void addTerminal(Value value);
  /// The values of the innermost scope that nothing has picked, oldest first.
  /// The caller sends them to an output, so they then count as used.
  std::vector<Value> takeUnused();

  /// One of the palette's types.
  Type pickType();
  /// A value in scope, by preference a recent and unused one. It may write a
  /// constant or a cast, and never fails.
  Value pick(Type type);
  /// A value in [0, bound) of the integer or index `type`. The bound is at
  /// least 1.
  Value pickBelow(Type type, int64_t bound);
  /// An i1, most often a fresh comparison.
  Value pickCondition();

  /// An `arith.constant`, the same in each lane. A scope writes each once.
  Value constant(Type type, int64_t number);
  Value constant(Type type, llvm::StringRef literal);
  Value randomConstant(Type type);

  /// These write one op, and neither take a feature nor `add` the result.
  /// `suffix` follows the operands: " overflow<nsw>".
  Value apply(llvm::StringRef op, llvm::ArrayRef<Value> operands,
              llvm::StringRef suffix = "");
  Value cast(llvm::StringRef op, const Value &source, Type type);
  /// `arith.cmpi` or `arith.cmpf`.
  Value compare(llvm::StringRef predicate, const Value &lhs, const Value &rhs);
  Value select(const Value &condition, const Value &lhs, const Value &rhs);

  /// Casts to a type of the same shape, defined for every value. Nothing if
  /// steering denies the cast.
  std::optional<Value> convert(const Value &source, Type type);

  /// The class of `type` in a feature's name: `i1`, `narrow`, `emulated`,
  /// `split`, `i32`, `i64`, `index`, `odd`, `f16`, `f32` or `f64`, after
  /// `vector-` for a vector.
  std::string detail(Type type) const;
  /// `name`, and `/unlowered` unless the program goes to SPIR-V. So a bug of
  /// the lowering does not make an op rare in front of the other passes.
  std::string feature(llvm::StringRef name) const;
  /// `Choices::take` of the feature `op/detail`.
  bool take(llvm::StringRef op, Type type);
  /// For ops that serve another, as its guard does: only steering denies them,
  /// and on i32 nothing does.
  bool takeHelpers(llvm::ArrayRef<llvm::StringRef> ops, Type type);

  /// The same for a predicate of `compare`, since lowerings treat signed,
  /// unsigned and each float predicate apart.
  bool takePredicate(llvm::StringRef predicate, Type type);

  Choices &choices;
  Writer &out;
  const Palette palette;

private:
  struct Entry {
    Value value;
    bool used = false;
  };

  std::optional<Value> pickInScope(Type type);
  std::optional<Value> pickConverted(Type type);
  Value writeConstant(Type type, std::string attribute);

  std::vector<Entry> entries;
  /// The positions in `entries` of the values that ops may use.
  std::map<Type, std::vector<size_t>> usable;
  size_t scopeStart = 0;
  /// The name of each constant in scope by its attribute, and their order.
  llvm::StringMap<std::string> constants;
  std::vector<std::string> constantOrder;
};

/// `%a, %b` and `i32, f32`.
std::string joinNames(llvm::ArrayRef<Value> values);
std::string joinTypes(llvm::ArrayRef<Value> values);

} // namespace phifuzz::gen
