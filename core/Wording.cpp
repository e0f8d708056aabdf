#include "core/Wording.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz {

static bool isNameCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.';
}

static bool isOpName(StringRef text) {
  return text.contains('.') && llvm::isAlpha(text.front()) &&
         llvm::all_of(text, isNameCharacter);
}

StringRef quotedOp(StringRef message) {
  for (StringRef part : llvm::split(message, '\''))
    if (isOpName(part))
      return part;
  return {};
}

std::string generalize(StringRef message) {
  constexpr size_t maxLength = 160;
  StringRef rest = message.split('\n').first;
  // Some diagnostics go on to print the whole op.
  for (StringRef tail : {": %", ": \"", ", but got", " but got"})
    rest = rest.split(tail).first;
  std::string text;
  while (!rest.empty() && text.size() < maxLength) {
    char c = rest.front();
    bool inWord = !text.empty() && llvm::isAlpha(text.back());
    if ((c == '\'' || c == '"') && !inWord) {
      auto [quoted, after] = rest.drop_front().split(c);
      text += isOpName(quoted) ? "'" + quoted.str() + "'" : "_";
      rest = after;
    } else if (rest.starts_with("[%")) {
      // The validator's name for an id.
      rest = rest.split(']').second;
    } else if (c == '%' || c == '@' || c == '^') {
      text += '_';
      rest = rest.drop_front().drop_while(isNameCharacter);
    } else if (llvm::isDigit(c) ||
               (c == '-' && rest.size() > 1 && llvm::isDigit(rest[1]))) {
      text += 'N';
      rest = rest.drop_front().drop_while(llvm::isAlnum);
    } else {
      text += c;
      rest = rest.drop_front();
    }
  }
  return StringRef(withoutBracketed(text, '<', '>')).trim().str();
}

std::string withoutBracketed(StringRef text, char open, char close) {
  std::string outside;
  unsigned depth = 0;
  for (char c : text) {
    if (c == open)
      ++depth;
    else if (c == close && depth > 0)
      --depth;
    else if (depth == 0)
      outside += c;
  }
  return outside;
}

} // namespace phifuzz
