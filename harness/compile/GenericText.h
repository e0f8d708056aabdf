#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

/// Edits of MLIR text that no parser at hand would read whole. Lines keep their
/// numbers.
namespace phifuzz {

struct Property {
  std::string key;
  /// Empty for a unit.
  std::string value;

  bool operator==(const Property &) const = default;
};

/// An op in generic form that has properties.
struct GenericOp {
  llvm::StringRef name;
  std::vector<Property> properties;
  /// What is to join its dictionary of attributes.
  std::vector<Property> newAttributes;
};

/// `{a = 1, b}`.
std::string formatDictionary(const std::vector<Property> &entries);

std::string editGenericOps(llvm::StringRef text,
                           llvm::function_ref<void(GenericOp &)> edit);

/// An attribute that holds one word has two spellings, `#gpu<dim x>` and
/// `#gpu.dim<x>`, of which a release reads one. This takes the other spelling
/// wherever `wantsOther` says so.
std::string respellEnums(
    llvm::StringRef text,
    llvm::function_ref<bool(llvm::StringRef written, llvm::StringRef other)>
        wantsOther);

} // namespace phifuzz
