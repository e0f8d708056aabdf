#include "generators/nearmiss/Rule.h"

#include "generators/Writer.h"

#include "llvm/ADT/StringExtras.h"

namespace phifuzz::nearmiss {

using llvm::StringRef;

static std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::SmallVector<StringRef>(llvm::split(text, from)), to);
}

/// Keeps one alternative of each group in backquotes. Groups of one size break
/// in the same `way`.
static std::string resolve(StringRef text, uint64_t way, bool broken) {
  std::string result;
  bool inGroup = false;
  for (StringRef part : llvm::split(text, '`')) {
    if (inGroup) {
      llvm::SmallVector<StringRef> alternatives(llvm::split(part, ';'));
      part = alternatives[broken ? 1 + way % (alternatives.size() - 1) : 0];
    }
    result += part;
    inGroup = !inGroup;
  }
  return result;
}

Write sketch(std::string text, std::vector<StringRef> variants) {
  return [text = std::move(text), variants = std::move(variants)](
             Choices &choices, StringRef op, bool broken) {
    StringRef variant = variants.empty() ? "" : choices.pick(variants);
    std::string filled = replaceAll(replaceAll(text, "$V", variant), "$OP", op);
    return resolve(filled, choices.bits(), broken) + '\n';
  };
}

Write sketchBody(StringRef arguments, StringRef body,
                 std::vector<StringRef> variants) {
  return sketch(cat("func.func @f(", arguments, ") {\n  ",
                    replaceAll(body, "\n", "\n  "), "\n  return\n}"),
                std::move(variants));
}

Case generate(Choices &choices, llvm::ArrayRef<Rule> rules) {
  // Each op has a verifier of its own, so each pair of rule and op is as likely
  // as any other.
  std::vector<std::pair<const Rule *, StringRef>> sites;
  for (const Rule &rule : rules)
    for (StringRef op : rule.ops)
      sites.emplace_back(&rule, op);

  auto site = choices.pick(sites);
  for (size_t tries = sites.size();
       tries && !choices.takeCommon(cat(site.second, "/", site.first->name));
       --tries)
    site = choices.pick(sites);

  Choices::Scope statementDraws(choices, Part::Statement);
  Case result;
  result.program = site.first->write(choices, site.second, /*broken=*/true);
  result.pipeline = "builtin.module()";
  result.invalid = site.first->fault;
  return result;
}

} // namespace phifuzz::nearmiss
