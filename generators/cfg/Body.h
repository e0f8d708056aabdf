#pragma once

#include "generators/cfg/Shader.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>

namespace phifuzz::gen::cfg {

/// `%a, %b`, `i32, f32` and `%a: i32, %b: f32`.
std::string namesOf(llvm::ArrayRef<Value> values);
std::string typesOf(llvm::ArrayRef<Value> values);
std::string declarationsOf(llvm::ArrayRef<Value> values);

/// A constant's value, `dense<[1, 2]>` or `7`, given each lane's literal.
std::string attributeOf(Type type, llvm::ArrayRef<std::string> lanes);

/// Writes one function's ops, and knows the values in scope.
///
/// Integers and booleans in scope are exact and never undefined, since they
/// steer branches. Whatever comes of a float, or of an op with some freedom, is
/// only observed, in an element of its own.
class Body {
public:
  /// `heading` is the function's first line.
  Body(Shader &shader, llvm::StringRef heading);

  /// Writes `spirv.<parts>`, whose result has `type`.
  template <typename... Parts>
  Value op(Type type, const Parts &...parts) {
    return {code.define("spirv.", parts...), type};
  }
  /// An op whose operands and result have one type.
  Value apply(llvm::StringRef name, llvm::ArrayRef<Value> operands);
  /// An op that gives a boolean for each lane.
  Value compare(llvm::StringRef name, llvm::ArrayRef<Value> operands);
  Value convert(llvm::StringRef name, const Value &value, Type to);
  Value select(const Value &condition, const Value &then, const Value &other);
  Value extract(const Value &vector, unsigned lane);
  Value load(Type type, llvm::StringRef pointer, llvm::StringRef storage);
  void store(llvm::StringRef pointer, llvm::StringRef storage,
             const Value &value);

  /// A constant, written here. One literal fills all lanes.
  Value constant(Type type, llvm::ArrayRef<std::string> lanes);
  std::vector<std::string> randomLanes(Type type);
  /// An integer constant, written once at the top of the function.
  Value number(int64_t number, Type type = i32);
  /// A variable of the function. `initializer` is a constant's text, or empty.
  std::string variable(llvm::StringRef type, llvm::StringRef initializer = "");
  /// The address of a global, taken once at the top of the function.
  std::string addressOf(llvm::StringRef symbol, llvm::StringRef type);
  /// A pointer to an element of `output` that nothing else uses.
  std::string freshElement();

  /// A value that is no constant: one in scope, or one made of the inputs.
  Value pick(Type type);
  /// The same, or a constant.
  Value any(Type type);
  bool wantsConstant() { return choices.percent(constantShare); }
  /// A boolean that splits the inputs.
  Value condition();
  /// An i32 in [0, mask].
  Value masked(unsigned mask);

  /// Puts a value in scope. Unless it is picked, `flush` will observe it.
  void offer(const Value &value);
  void flush();
  /// Stores a value, or some of its lanes, in elements of its own.
  void observe(const Value &value);
  /// Puts values that came over an edge in scope, and adds them, or else the
  /// fact that this place was reached, to the hash of the path.
  void record(llvm::ArrayRef<Value> arrived);

  /// Values leave the scope in the reverse of the order they entered it.
  size_t scope() const { return pool.size(); }
  void leave(size_t scope) { pool.resize(scope); }

  /// The text of the whole function.
  std::string finish();

  Shader &shader;
  Choices &choices;
  Writer code;
  /// How often, in percent, an operand is a constant.
  unsigned constantShare = usualConstantShare;
  static constexpr unsigned usualConstantShare = 30;

private:
  /// Writes `spirv.<text>` at the top of the function, unless it is there.
  std::string hoist(const std::string &text);
  std::string elementOf(const Buffer &buffer, unsigned index);
  Value fromInputs(Type type);
  void observeScalar(const Value &value);

  Writer prologue;
  std::map<std::string, std::string> hoisted;
  std::vector<Value> pool;
  std::vector<Value> unseen;
};

} // namespace phifuzz::gen::cfg
