#pragma once

#include "harness/store/Summary.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace phifuzz {

/// A live page says that its campaign is running, and reloads itself.
enum class Page { Final, Live };

/// A campaign as one page that needs no other file.
void printHtml(llvm::raw_ostream &out, const Summary &summary);

/// Replaces `report.html` in a campaign's folder.
llvm::Error writeHtmlReport(llvm::StringRef folder, const Summary &summary,
                            Page page = Page::Final);

} // namespace phifuzz
