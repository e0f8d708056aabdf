#include "harness/report/export/Whole.h"

#include "core/Files.h"
#include "core/Release.h"
#include "harness/report/Text.h"
#include "harness/report/export/Markdown.h"

#include "llvm/ADT/StringExtras.h"

using llvm::formatv;
using llvm::StringRef;

namespace phifuzz::exporting {

/// The commands, with other words for their two files.
static std::string spell(const Report &report, const Demonstration &shown,
                         StringRef before, StringRef source, StringRef module) {
  std::string text;
  for (const std::string &command : shown.commands)
    text += before.str() +
            (report.finding.kind == Kind::Hang ? "timeout 60 " : "") + command +
            '\n';
  return llvm::join(
      llvm::split(llvm::join(llvm::split(text, "$source"), source), "$module"),
      module);
}

Files scriptOf(const Report &report, const Demonstration &shown) {
  const std::string &id = report.finding.id;
  std::string script = formatv(
      "#!/bin/sh\n# {0}\n"
      "# Exits with 1 while the bug is there, 0 once it is gone, 2 if unsure.\n"
      "# The tools come from the PATH.\n"
      "PATH=$PATH:{1}\nwork=$(mktemp -d) || exit 2\n"
      "trap 'rm -rf \"$work\"' EXIT\n"
      "try() {{ \"$@\" || case $? in 126 | 127) exit 2 ;; *) exit 1 ;; esac; "
      "}\n"
      "{2}",
      titleOf(report), quoteForShell(llvm::join(shown.folders, ":")),
      spell(report, shown, "try ", "$(dirname \"$0\")/" + id + ".mlir",
            "$work/module"));
  return {{id + ".sh", script},
          {id + ".mlir", withoutDirectives(shown.program)}};
}

Files litTestOf(const Report &report, const Demonstration &shown) {
  return {{report.finding.id + ".mlir",
           formatv("{0}// END.\n\n// {1}\n\n{2}",
                   spell(report, shown, "// RUN: ", "%s", "%t.module"),
                   titleOf(report), withoutDirectives(shown.program))}};
}

std::string draftOf(const Report &report, const Demonstration &shown,
                    StringRef compiler, bool showsBug) {
  const std::string &id = report.finding.id;
  StringRef trial =
      showsBug ? "It did so when this draft was written."
      : shown.canBeTried
          ? "**It did not show the bug when this draft was written.** A device "
            "may forgive what the machine below has seen."
          : "**It was not tried, as it needs a GPU.** An interpreter of the "
            "lowered kernels has seen the bug.";
  std::string draft = formatv(
      "# {0}\n\n"
      "## Input\n\n`{1}.mlir`:\n\n{2}## Commands\n\n{3}`{1}.sh` runs these, "
      "and "
      "exits with 1 while the bug is there. {4}\n\n{5}## Releases\n\n"
      "- Seen on {6}.\n",
      escapeMarkdown(titleOf(report)), id,
      codeBlock("mlir", withoutDirectives(shown.program)),
      codeBlock("sh", spell(report, shown, "", id + ".mlir", id + ".vmfb")),
      trial, behaviourOf(report), escapeMarkdown(compiler));
  if (const History &history = report.testCase.history;
      history.releases.size() > 1)
    draft += formatv(
        "- Releases known to be affected: {0}.\n",
        llvm::join(llvm::map_range(history.releases, formatRelease), ", "));
  return draft + "\nFound and reduced by the fuzzer phifuzz.\n";
}

} // namespace phifuzz::exporting
