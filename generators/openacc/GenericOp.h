#pragma once

#include "generators/Writer.h"
#include "generators/openacc/Dialect.h"

#include <functional>
#include <map>

namespace phifuzz::openacc {

struct Value {
  std::string name;
  std::string type;
};

using Values = std::vector<Value>;

struct Region {
  Values arguments;
  /// Writes the ops, terminator included. Null for a region without blocks.
  std::function<void()> body;
};

/// An op that is yet to be written. The generic form takes each field as it
/// is, so it can say things that the op's own syntax cannot.
struct GenericOp {
  explicit GenericOp(llvm::StringRef name) : info(&opInfo(name)) {}

  void add(llvm::StringRef group, Value value);
  bool has(llvm::StringRef group) const;
  /// An empty value makes a unit attribute.
  void set(llvm::StringRef property, llvm::StringRef value = "");
  void append(llvm::StringRef list, llvm::StringRef element);
  /// Removes an operand group, a property or a list.
  void erase(llvm::StringRef field);

  /// Gives a `PerDevice` clause values for one more device type.
  void addForDevice(const Clause &clause, llvm::StringRef device,
                    const Values &values);
  /// The same for a `PerDeviceChoice` clause.
  void setForDevice(const Clause &clause, llvm::StringRef device,
                    llvm::StringRef attribute);

  /// Returns the result, whose name is empty if there is none.
  Value write(Writer &out) const;

  const OpInfo *info;
  std::map<std::string, Values> operands;
  std::map<std::string, std::string> properties;
  /// The properties that are arrays.
  std::map<std::string, std::vector<std::string>> lists;
  std::string resultType;
  std::vector<Region> regions;
};

/// `%a: i32, %b: f32`.
std::string formatArguments(const Values &arguments);

} // namespace phifuzz::openacc
