#include "harness/input/lit/Script.h"

#include "core/Errors.h"
#include "core/Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz::lit {
namespace {

constexpr size_t longestCommand = 1 << 16;
/// Of `%if`, of brackets in its condition, and of definitions in each other.
constexpr unsigned deepest = 16;

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

/// The first of lit's keywords in a line's comment, and the text after it.
std::pair<StringRef, StringRef> splitAtKeyword(StringRef line) {
  StringRef comment = line.split("//").second;
  StringRef first;
  size_t position = StringRef::npos;
  for (StringRef keyword : {"RUN:", "DEFINE:", "REDEFINE:", "END.",
                            "XFAIL:", "REQUIRES:", "UNSUPPORTED:"})
    if (size_t at = comment.find(keyword); at < position) {
      position = at;
      first = keyword;
    }
  // Old releases wrote a reproducer's pipeline as `// configuration: flags`.
  if (StringRef flags = comment.ltrim();
      flags.consume_front("configuration:") && flags.contains("-pass-pipeline"))
    return {"configuration:", flags};
  return {first, comment.substr(position).substr(first.size()).rtrim()};
}

/// Evaluates the condition of an `%if`.
class Condition {
public:
  Condition(StringRef text, llvm::function_ref<bool(StringRef)> hasFeature)
      : rest(text), hasFeature(hasFeature) {}

  std::optional<bool> evaluate() {
    bool holds = takeAlternatives(0);
    if (isMalformed || !rest.trim().empty())
      return std::nullopt;
    return holds;
  }

private:
  bool take(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  bool takeAlternatives(unsigned depth) {
    bool any = false;
    do {
      bool all = true;
      do
        all &= takeOperand(depth);
      while (take("&&"));
      any |= all;
    } while (take("||"));
    return any;
  }

  bool takeOperand(unsigned depth) {
    if (depth < deepest && take("!"))
      return !takeOperand(depth + 1);
    if (depth < deepest && take("(")) {
      bool holds = takeAlternatives(depth + 1);
      isMalformed |= !take(")");
      return holds;
    }
    // A name with a `{{regular expression}}` counts as one more feature.
    size_t size = 0;
    while (size < rest.size()) {
      if (rest.substr(size).starts_with("{{"))
        size = std::min(rest.find("}}", size), rest.size()) + 2;
      else if (llvm::isAlnum(rest[size]) ||
               StringRef("-+=._").contains(rest[size]))
        ++size;
      else
        break;
    }
    StringRef name = rest.take_front(size);
    rest = rest.substr(size);
    isMalformed |= name.empty();
    return name == "true" || (!name.empty() && hasFeature(name));
  }

  StringRef rest;
  llvm::function_ref<bool(StringRef)> hasFeature;
  bool isMalformed = false;
};

} // namespace

llvm::Expected<std::vector<Directive>> findDirectives(StringRef text,
                                                      StringRef path) {
  std::vector<Directive> directives;
  StringRef lastKeyword;
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    auto [keyword, body] = splitAtKeyword(line);
    if (keyword == "END." && body.empty())
      break;
    bool isDefinition = keyword.ends_with("DEFINE:");
    if (!isDefinition && keyword != "RUN:" && keyword != "configuration:")
      continue;
    if (keyword != std::exchange(lastKeyword, keyword) ||
        !directives.back().isUnfinished)
      directives.push_back({number, isDefinition,
                            keyword == "configuration:" ? "mlir-opt %s " : ""});
    if (directives.size() > maxRunLines)
      return badInput(
          path + ":" + llvm::Twine(number) +
          ": there are more RUN and DEFINE lines than the limit of " +
          llvm::Twine(maxRunLines));
    Directive &directive = directives.back();
    directive.isUnfinished = body.consume_back("\\");
    directive.text += isDefinition ? " " + body.trim().str() : body.str();
  }
  return directives;
}

/// Stops before the `%}` that ends a branch.
llvm::Expected<std::string> Expander::takeBranches(StringRef &text,
                                                   unsigned depth) {
  auto hasFeature = [&](StringRef name) {
    size_t index = llvm::find(features, name) - features.begin();
    if (index == features.size() && index < 64)
      features.push_back(name.str());
    return index < 64 && (present >> index & 1);
  };
  auto takeBranch = [&](std::string &branch) -> Error {
    if (depth == deepest)
      return badInput("%if nests deeper than " + llvm::Twine(deepest));
    if (!text.consume_front("%{"))
      return badInput("%if or %else lacks its '%{'");
    if (Error error = takeBranches(text, depth + 1).moveInto(branch))
      return error;
    return text.consume_front("%}") ? Error::success()
                                    : badInput("%if lacks its '%}'");
  };

  std::string result;
  while (!text.empty() && !(depth > 0 && text.starts_with("%}"))) {
    if (!text.consume_front("%if ")) {
      result += text.front();
      text = text.drop_front();
      continue;
    }
    StringRef condition = text.take_front(text.find("%{"));
    text = text.substr(condition.size());
    std::string ifTrue, ifFalse;
    if (Error error = takeBranch(ifTrue))
      return error;
    if (StringRef rest = text.ltrim(); rest.consume_front("%else")) {
      text = rest.ltrim();
      if (Error error = takeBranch(ifFalse))
        return error;
    }
    std::optional<bool> holds = Condition(condition, hasFeature).evaluate();
    if (!holds)
      return badInput("the condition '" + condition.trim() + "' is malformed");
    result += *holds ? ifTrue : ifFalse;
  }
  return result;
}

llvm::Expected<std::string> Expander::expand(const Directive &directive) {
  if (directive.isUnfinished)
    return badInput("no line continues it after its '\\'");
  std::string text = replaceAll(directive.text, "%%", {&literalPercent, 1});
  if (directive.isDefinition) {
    auto [name, value] = StringRef(text).split('=');
    auto old = llvm::find_if(definitions, [&](const auto &definition) {
      return definition.first == name.trim();
    });
    if (old != definitions.end())
      old->second = value.trim();
    else if (!name.trim().empty())
      definitions.emplace_back(name.trim(), value.trim());
    return "";
  }

  auto tooLong = [] {
    return badInput("it is longer than the limit of " +
                    llvm::Twine(longestCommand >> 10) + " KiB");
  };
  if (text.size() > longestCommand)
    return tooLong();
  // More than one round is what lit does with `recursiveExpansionLimit`.
  for (unsigned round = 0; round < deepest; ++round) {
    std::string next;
    StringRef rest = text;
    if (Error error = takeBranches(rest, 0).moveInto(next))
      return error;
    for (const auto &[name, value] : llvm::reverse(definitions)) {
      size_t uses = StringRef(next).count(name);
      if (next.size() + uses * value.size() > longestCommand)
        return tooLong();
      if (uses > 0)
        next = replaceAll(next, name, value);
    }
    if (next == text)
      return text;
    text = std::move(next);
  }
  return badInput("its definitions never stop expanding");
}

llvm::Expected<std::string> substitutePaths(StringRef word, StringRef path) {
  StringRef folder = llvm::sys::path::parent_path(path);
  const std::pair<StringRef, StringRef> values[] = {
      {"s", path},      {"S", folder},
      {"p", folder},    {"s:basename", llvm::sys::path::filename(path)},
      {"pathsep", ":"}, {"fs-sep", "/"}};
  std::string result;
  while (word.contains('%')) {
    auto [before, rest] = word.split('%');
    StringRef whole =
        rest.starts_with("{")
            ? rest.take_front(rest.split('}').first.size() + 1)
            : rest.take_front(rest.find_if_not(
                  [](char c) { return llvm::isAlnum(c) || c == '_'; },
                  rest.starts_with("/")));
    StringRef name = whole.trim("{}").ltrim('/');
    name.consume_back(":real");
    const auto *known = llvm::find_if(
        values, [&](const auto &value) { return value.first == name; });
    if (known == std::end(values))
      return badInput("'%" + whole + "' has no value outside lit");
    result += before;
    result += known->second;
    word = rest.substr(whole.size());
  }
  result += word;
  llvm::replace(result, literalPercent, '%');
  return result;
}

} // namespace phifuzz::lit
