#pragma once

#include "oracles/refinement/Signature.h"

#include "llvm/Support/Error.h"

/// Arrays in NumPy's file format, and as bare bytes.
namespace phifuzz::npy {

/// The type as NumPy spells it: `<i4`. Empty if it has none such.
std::string descriptorOf(machine::Type type);

std::string bytesOf(const refinement::Array &array);
/// Its type has a descriptor.
std::string write(const refinement::Array &array);

std::vector<machine::Value> valuesOf(llvm::StringRef bytes, machine::Type type);
/// The file must hold elements of the size and kind of `type`.
llvm::Expected<refinement::Array> read(llvm::StringRef file,
                                       machine::Type type);

} // namespace phifuzz::npy
