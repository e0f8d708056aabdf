#pragma once

#include "core/Report.h"

/// The parts that all drafts of bug reports have.
namespace phifuzz::exporting {

/// Text that cannot leave a comment or a heading.
std::string oneLine(llvm::StringRef text);
/// Text that Markdown shows as it is.
std::string escapeMarkdown(llvm::StringRef text);
/// With a fence that the text cannot close.
/// Without the name that the bug is listed under.
std::string titleOf(const Report &report);
/// They mean nothing to a compiler's makers.
std::string withoutDirectives(llvm::StringRef program);
std::string codeBlock(llvm::StringRef language, llvm::StringRef text);
/// The sections on what was expected, and what was seen.
std::string behaviourOf(const Report &report);

} // namespace phifuzz::exporting
