#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

/// The acc dialect as tables, which programs and near misses are made from.
namespace phifuzz::openacc {

using Names = std::vector<llvm::StringRef>;

/// How a clause is stored on its op.
enum class Storage {
  /// One operand that the op's writer supplies.
  Fixed,
  /// Any number of operands that the op's writer supplies.
  Supplied,
  /// A unit attribute.
  Flag,
  /// An attribute that is one of `values`.
  Choice,
  /// An optional i1.
  Condition,
  /// Up to `most` integers.
  Integers,
  /// An optional integer that needs wait operands beside it.
  Devnum,
  /// A list of device types.
  Devices,
  /// Up to `most` integers for each of some device types.
  PerDevice,
  /// One of the attributes `values` for each of some device types.
  PerDeviceChoice,
  /// Results of the data entry ops `values`.
  Data,
};

struct Clause {
  /// As OpenACC spells it.
  llvm::StringRef name;
  Storage shape;
  /// The operand group or attribute that holds it.
  llvm::StringRef field;
  /// The attribute that stands for the clause without a value, if any.
  llvm::StringRef keyword = {};
  unsigned most = 1;
  Names values = {};

  bool hasOperands() const;
  bool isSegmented() const { return shape == Storage::PerDevice && most > 1; }
  /// The lists that say which device type each value is for.
  std::string deviceField() const { return (field + "DeviceType").str(); }
  std::string segmentField() const { return (field + "Segments").str(); }
};

struct OpInfo {
  llvm::StringRef name;
  /// Those with operands stand in the order of the op's operand groups.
  std::vector<Clause> clauses = {};
  /// What ends the op's region.
  llvm::StringRef terminator = {};
  /// Of a construct: the data exit ops that may follow it.
  Names exits = {};
  /// Of a data clause op: the clauses that it may come from, its own first.
  /// Empty where any will do.
  Names intents = {};
  Names modifiers = {};
  /// Of a data clause op: the op that its `recipe` must name.
  llvm::StringRef recipe = {};

  /// Null if the op has no such clause.
  const Clause *find(llvm::StringRef clause) const;
  bool isDataEntry() const { return find("var") && !isDataExit(); }
  bool isDataExit() const { return find("accVar"); }
};

/// A type that variables have.
struct VariableType {
  llvm::StringRef name;
  llvm::StringRef element;
  unsigned rank;
};

llvm::ArrayRef<OpInfo> allOps();
/// The op must be in the table.
const OpInfo &opInfo(llvm::StringRef name);
/// The names of the ops that `matches` holds for.
Names opsWhere(bool (*matches)(const OpInfo &));

llvm::ArrayRef<VariableType> variableTypes();
const VariableType &variableType(llvm::StringRef name);

/// The attributes. The first is `none`, for clauses before any `device_type`.
const Names &deviceTypes();

std::string intentAttribute(llvm::StringRef intent);
std::string modifierAttribute(llvm::StringRef modifiers);

} // namespace phifuzz::openacc
