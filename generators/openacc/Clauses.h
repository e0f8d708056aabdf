#pragma once

#include "generators/openacc/Builder.h"

/// Fills ops with valid clauses, as the dialect's tables describe them.
namespace phifuzz::openacc {

/// The result of a data entry op, with what its exit op must repeat.
struct Mapping {
  GenericOp entry;
  Value accVar;
  /// Null if nothing ends it.
  const OpInfo *exit;
};

using Mappings = std::vector<Mapping>;

/// One or more of `devices`, none twice, for the clause `detail` of `op`.
Names someDevices(Builder &builder, llvm::StringRef op, llvm::StringRef detail,
                  Names devices);

/// Adds a clause that is not `Data`. One that is given per device type uses
/// some of `devices`.
void addClause(Builder &builder, GenericOp &op, const Clause &clause,
               const Names &devices = deviceTypes());

/// Adds each clause by chance, leaving out those that are `Data`.
void addOptionalClauses(Builder &builder, GenericOp &op);

/// Writes data entry ops, and makes their results operands of `op`.
Mappings addDataClauses(Builder &builder, GenericOp &op);

/// Whether the op is invalid without a data operand.
bool needsData(const OpInfo &info);

/// A data entry op for `variable`, with its recipe where it needs one.
GenericOp dataEntry(Builder &builder, llvm::StringRef name,
                    const Value &variable);
GenericOp dataExit(Builder &builder, const Mapping &mapping);
void writeExits(Builder &builder, const Mappings &mappings);

GenericOp bounds(Builder &builder);
/// Writes one of the ops that read a part of `bounds`.
void readBounds(Builder &builder, const Value &bounds);

/// The symbol, with `@`, of a recipe op for variables of `type`.
std::string recipeFor(Module &module, llvm::StringRef recipe,
                      llvm::StringRef type);

} // namespace phifuzz::openacc
