#include "harness/compile/GenericText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

/// The end of the string, comment, bracket or other character at `at`.
size_t endOfItem(StringRef text, size_t at) {
  unsigned depth = 0;
  do {
    char c = text[at++];
    if (c == '"') {
      while (at < text.size() && text[at] != '"')
        at += text[at] == '\\' ? 2 : 1;
      ++at;
    } else if (c == '/' && text.substr(at).starts_with("/")) {
      at = text.find('\n', at);
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (depth > 0 && (c == ')' || c == ']' || c == '}')) {
      --depth;
    }
  } while (depth > 0 && at < text.size());
  return std::min(at, text.size());
}

/// Moves past spaces, and then past a bracket that begins with `open`, if any.
size_t skipOptional(StringRef text, size_t at, char open) {
  size_t next = text.find_first_not_of(" \t\n", at);
  return next != StringRef::npos && text[next] == open ? endOfItem(text, next)
                                                       : at;
}

std::vector<Property> splitEntries(StringRef text) {
  std::vector<Property> entries;
  size_t start = 0;
  auto cut = [&](size_t end) {
    auto [key, value] = text.slice(start, end).split('=');
    if (!key.trim().empty())
      entries.push_back({key.trim().str(), value.trim().str()});
    start = end + 1;
  };
  int angles = 0;
  for (size_t at = 0; at < text.size(); at = endOfItem(text, at)) {
    angles += text[at] == '<';
    angles -= text[at] == '>' && at > 0 && text[at - 1] != '-';
    if (text[at] == ',' && angles == 0)
      cut(at);
  }
  cut(text.size());
  return entries;
}

struct Splice {
  size_t begin, end;
  std::string text;
};

std::string apply(StringRef text, std::vector<Splice> splices) {
  llvm::sort(splices, [](const Splice &a, const Splice &b) {
    return a.begin < b.begin;
  });
  std::string result;
  size_t done = 0;
  for (const Splice &splice : splices) {
    result += text.slice(done, splice.begin);
    result += splice.text;
    result.append(text.slice(splice.begin, splice.end).count('\n'), '\n');
    done = splice.end;
  }
  return result + text.substr(done).str();
}

/// `at` is where the op's properties end.
Splice addAttributes(StringRef text, size_t at,
                     const std::vector<Property> &attributes) {
  at = skipOptional(text, at, '(');
  std::string added = formatDictionary(attributes);
  StringRef rest = text.substr(at).ltrim();
  if (!rest.consume_front("{"))
    return {at, at, " " + added};
  added.back() = rest.ltrim().starts_with("}") ? ' ' : ',';
  return {at, text.size() - rest.size(), " " + added};
}

StringRef takeWord(StringRef &text) {
  StringRef word =
      text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  text = text.drop_front(word.size());
  return word;
}

} // namespace

std::string formatDictionary(const std::vector<Property> &entries) {
  std::string text = "{";
  llvm::ListSeparator comma;
  for (const auto &[key, value] : entries)
    text += StringRef(comma).str() + key + (value.empty() ? "" : " = ") + value;
  return text + "}";
}

std::string editGenericOps(StringRef text,
                           llvm::function_ref<void(GenericOp &)> edit) {
  std::vector<Splice> splices;
  for (size_t at = 0;
       (at = text.find_first_of("\"/", at)) != StringRef::npos;) {
    size_t start = std::exchange(at, endOfItem(text, at));
    if (text[start] != '"' || !text.substr(at).starts_with("("))
      continue;
    size_t open = text.find_first_not_of(
        " \t\n", skipOptional(text, endOfItem(text, at), '['));
    if (!text.substr(open).starts_with("<{"))
      continue;
    size_t close = endOfItem(text, open + 1);
    const std::vector<Property> written =
        splitEntries(text.slice(open + 2, close - 1));
    GenericOp op{text.slice(start + 1, at - 1), written, {}};
    at = std::min(close + 1, text.size());
    edit(op);
    if (op.properties != written)
      splices.push_back({open, at,
                         op.properties.empty()
                             ? ""
                             : "<" + formatDictionary(op.properties) + ">"});
    if (!op.newAttributes.empty())
      splices.push_back(addAttributes(text, at, op.newAttributes));
  }
  return apply(text, std::move(splices));
}

std::string
respellEnums(StringRef text,
             llvm::function_ref<bool(StringRef, StringRef)> wantsOther) {
  std::vector<Splice> splices;
  for (size_t at = 0; (at = text.find_first_of("\"/#", at)) != StringRef::npos;
       at = endOfItem(text, at)) {
    StringRef rest = text.substr(at);
    if (!rest.consume_front("#"))
      continue;
    StringRef dialect = takeWord(rest);
    bool isDotted = rest.consume_front(".");
    if (!isDotted && !rest.consume_front("<"))
      continue;
    StringRef mnemonic = takeWord(rest);
    if (mnemonic.empty() || !rest.consume_front(isDotted ? "<" : " "))
      continue;
    StringRef word = takeWord(rest);
    if (word.empty() || !rest.consume_front(">"))
      continue;
    std::string other = ("#" + dialect + (isDotted ? "<" : ".") + mnemonic +
                         (isDotted ? " " : "<") + word + ">")
                            .str();
    size_t end = text.size() - rest.size();
    if (wantsOther(text.slice(at, end), other))
      splices.push_back({at, end, std::move(other)});
  }
  return apply(text, std::move(splices));
}

} // namespace phifuzz
