#pragma once

#include "harness/compile/GenericText.h"
#include "harness/compile/Ir.h"

/// Reads what a later MLIR has printed. Left to itself, the linked parser drops
/// a property that it does not know, without a word.
namespace phifuzz {

/// A property that had to be left out.
struct Omitted {
  std::string op;
  Property property;

  /// "the linked MLIR does not know the property scope of 'gpu.barrier'".
  std::string complaint() const;
  bool operator==(const Omitted &) const = default;
};

/// As `parseUnverified`. The module means what the text does only if `omitted`
/// stays empty, which gets an entry for each op and property.
Ir parseForeign(llvm::StringRef text, mlir::MLIRContext &context,
                std::vector<Omitted> &omitted);

/// The same, where an omission is an error.
Ir parseForeign(llvm::StringRef text, mlir::MLIRContext &context);

/// A property that the linked MLIR keeps in an attribute of the op's
/// dictionary.
struct MovedProperty {
  /// Empty for any op.
  llvm::StringRef op;
  llvm::StringRef property;
  llvm::StringRef attribute;
  /// If the two names differ: a program in custom form that has it.
  llvm::StringRef sample = {};
};

llvm::ArrayRef<MovedProperty> movedProperties();

/// On a stage that repeats the one before, since a tool's output could not be
/// read: why not.
constexpr llvm::StringLiteral unreadStageMark = "phifuzz.unread";

constexpr llvm::StringLiteral segmentsKey = "operandSegmentSizes";

/// Whether the linked MLIR has such an op. It loads the op's dialect.
bool isLinkedOp(llvm::StringRef name, mlir::MLIRContext &context);

} // namespace phifuzz
