#pragma once

#include "harness/campaign/Summary.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace phifuzz {

/// A campaign as one page that needs no other file.
void printHtml(llvm::raw_ostream &out, const Summary &summary);

/// Replaces `report.html` in a campaign's folder.
llvm::Error writeHtmlReport(llvm::StringRef folder, const Summary &summary);

} // namespace phifuzz
