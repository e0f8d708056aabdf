#pragma once

#include "harness/definitions/Definitions.h"

#include "mlir/IR/Operation.h"

#include <set>

namespace phifuzz::census {

/// The forms that the definitions allow each op, such as `with mask`,
/// `kind=add`, `source rank 2` or `masked`. The empty one is the op itself.
class Forms {
public:
  explicit Forms(mlir::MLIRContext &context);

  /// Null for an op of a dialect that is not counted.
  const std::set<std::string> *allowedFor(llvm::StringRef op) const;
  /// Those of them that this op has.
  std::set<std::string> of(mlir::Operation *op) const;

private:
  struct Entry {
    const definitions::Op *definition;
    /// The operand or result that may have the most kinds of type.
    std::optional<size_t> subject;
    std::set<std::string> allowed;
    std::vector<std::tuple<llvm::StringRef, mlir::Attribute, std::string>>
        cases;
  };

  llvm::StringMap<Entry> entries;
};

/// The attribute that stands for a case of an enum.
mlir::Attribute attributeOf(const definitions::EnumCase &option,
                            mlir::MLIRContext &context);

} // namespace phifuzz::census
