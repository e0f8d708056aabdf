#include "harness/report/export/Markdown.h"

#include "harness/report/Text.h"

#include "llvm/ADT/StringExtras.h"

using llvm::formatv;
using llvm::StringRef;

namespace phifuzz::exporting {

std::string oneLine(StringRef text) {
  std::string line = printable(text);
  llvm::replace(line, '\n', ' ');
  return line;
}

std::string titleOf(const Report &report) {
  Finding finding = report.finding;
  finding.listedAs.clear();
  return oneLine(headline(finding));
}

std::string withoutDirectives(StringRef program) {
  std::string kept;
  for (StringRef line : llvm::split(program.trim('\n'), '\n'))
    if (!line.starts_with("// phifuzz:"))
      kept += line.str() + '\n';
  return kept;
}

std::string codeBlock(StringRef language, StringRef text) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += '`';
  return fence + language.str() + '\n' + printable(text.rtrim()) + '\n' +
         fence + "\n\n";
}

std::string escapeMarkdown(StringRef text) {
  std::string escaped;
  for (char c : oneLine(text)) {
    if (StringRef("\\`*[]<>&!#@|~").contains(c))
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string behaviourOf(const Report &report) {
  static constexpr std::array expectations = {
      "The compiled program gives the results of the source.",
      "The output verifies, or the pass declines with a diagnostic.",
      "The binary is valid SPIR-V, or the stack declines with a diagnostic.",
      "A result, or a diagnostic.",
      "The compiler finishes.",
      "What is read back is what was written.",
      "The pass keeps the rule below.",
      "A diagnostic.",
      "The program compiles."};
  const Finding &finding = report.finding;
  std::string seen = oneLine(finding.summary) + '\n';
  for (const Evidence &evidence : finding.evidence)
    seen += formatv("{0,-11} {1}\n", oneLine(evidence.label),
                    oneLine(evidence.text));
  return formatv("## Expected\n\n{0}\n\n## Actual\n\n{1}",
                 expectations[static_cast<size_t>(finding.kind)],
                 codeBlock("", seen));
}

} // namespace phifuzz::exporting
