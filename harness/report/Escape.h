#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

/// File names, symbols and diagnostics may hold any bytes. These keep them
/// text.
namespace phifuzz {

/// With U+FFFD for each byte that is not UTF-8.
std::string asUtf8(llvm::StringRef bytes);

/// For the content or a quoted attribute of HTML or XML.
std::string asMarkup(llvm::StringRef bytes);

/// A path as a URI reference.
std::string asUri(llvm::StringRef path);

} // namespace phifuzz
