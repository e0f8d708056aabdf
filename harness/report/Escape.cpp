#include "harness/report/Escape.h"

#include "harness/report/Text.h"

#include "llvm/Support/JSON.h"

namespace phifuzz {

std::string asUtf8(llvm::StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

std::string asMarkup(llvm::StringRef bytes) {
  std::string markup;
  llvm::raw_string_ostream stream(markup);
  // XML allows control characters, U+FFFE and U+FFFF in no form.
  std::string text = printable(asUtf8(bytes));
  for (llvm::StringRef banned : {"\uFFFE", "\uFFFF"})
    text = llvm::join(llvm::split(text, banned), "\uFFFD");
  llvm::printHTMLEscaped(text, stream);
  return markup;
}

std::string asUri(llvm::StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (char c : path)
    if (llvm::isAlnum(c) || llvm::StringRef("-._~/").contains(c))
      uri += c;
    else
      uri += "%" + llvm::toHex(llvm::StringRef(&c, 1));
  return uri;
}

} // namespace phifuzz
