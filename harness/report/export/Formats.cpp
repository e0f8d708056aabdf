#include "harness/report/export/Formats.h"

#include "core/Files.h"
#include "harness/examine/NativeDriver.h"
#include "harness/report/Text.h"
#include "harness/report/export/Markdown.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using llvm::formatv;
using llvm::StringRef;

namespace phifuzz::exporting {
namespace {

/// How one kind of file spells the parts of a command.
struct Dialect {
  std::string input;
  /// What comes before, and after, a file's name.
  std::string given;
  std::string scratch;
  std::string closing;
  bool doublesPercent = false;

  std::string spell(const Word &word) const {
    switch (word.type) {
    case Word::Input:
      return input;
    case Word::Given:
      return given + word.text + closing;
    case Word::Scratch:
      return scratch + word.text + closing;
    case Word::Literal:
      break;
    }
    std::string quoted = quoteForShell(oneLine(word.text));
    return doublesPercent ? llvm::join(llvm::split(quoted, '%'), "%%") : quoted;
  }

  std::string spell(const Command &command) const {
    std::string line = llvm::join(
        llvm::map_range(command.words,
                        [this](const Word &word) { return spell(word); }),
        " ");
    if (!command.output.empty())
      line += " > " + spell(Word(command.output, Word::Scratch));
    return line;
  }
};

constexpr StringRef scriptHelpers = R"sh(
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
cd "$(dirname "$0")" || exit 2
# A sanitizer's report is a crash too.
export ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1

present() { echo "FAIL: the bug is present" >&2; exit 1; }
absent() { echo "PASS: the bug is gone" >&2; exit 0; }
unsure() { echo "UNSURE: $1 did not work" >&2; exit 2; }
run() {
  echo "+ $*" >&2
  command -v "$1" > /dev/null || unsure "$1"
  timeout "${TIME_LIMIT:-20}" "$@"
  status=$?
}

prepare() { run "$@"; [ $status = 0 ] || unsure "$1"; }
must_pass() { run "$@"; [ $status = 0 ] || present; }
must_fail() { run "$@"; [ $status = 1 ] || present; }
must_survive() {
  run "$@"
  [ $status -lt 124 ] || present
  [ $status -le 1 ] || unsure "$1"
  [ $status = 0 ] || absent
}

)sh";

std::string releasesOf(const Subject &subject) {
  const History &history = subject.report.testCase.history;
  std::string name = subject.toolchain.name();
  std::string text = "## Releases\n\n- Seen on " + escapeMarkdown(name) + ".\n";
  if (history.releases.size() > 1)
    text += formatv("- Releases known to be affected: {0:$[, ]}.\n",
                    llvm::iterator_range(history.releases));
  else
    text += "- Other releases have not been checked.\n";
  if (history.fixed)
    text += formatv("- Recorded as fixed in release {0}.\n", *history.fixed);
  if (!StringRef(name).ends_with("git"))
    text += "- **It has not been checked on LLVM's main branch.**\n";
  return text;
}

/// In one sentence, or two for a listed bug.
std::string whyWrong(const Subject &subject) {
  const Finding &finding = subject.report.finding;
  std::string why = "What goes wrong: " + finding.summary;
  for (const Evidence &evidence : finding.evidence)
    if (evidence.label == "input" && evidence.text != "any")
      why += ", for " + evidence.text;
  why += ". " + subject.background.cause;
  return escapeMarkdown(StringRef(why).rtrim()) + "\n\n";
}

/// The lines that FileCheck must find, one after the other.
std::string checksFor(StringRef prefix, StringRef text) {
  std::string checks;
  for (StringRef line : llvm::split(text, '\n'))
    if (!line.trim().empty())
      checks +=
          formatv("// {0}{1}{2}: {3}\n", prefix, checks.empty() ? "" : "-NEXT",
                  line.contains("[[") || line.contains("{{") ? "{LITERAL}" : "",
                  line.trim());
  return checks;
}

} // namespace

std::vector<std::string> toolFolders(const Subject &subject) {
  std::vector<std::string> folders;
  for (StringRef tool : {subject.tools.mlirOpt, subject.tools.mlirTranslate})
    if (StringRef folder = llvm::sys::path::parent_path(tool);
        !llvm::is_contained(folders, folder))
      folders.push_back(folder.str());
  return folders;
}

Files scriptOf(const Subject &subject, const Recipe &recipe) {
  static constexpr std::array helpers = {"prepare", "must_pass", "must_fail",
                                         "must_survive"};
  const std::string &id = subject.id;
  std::string script = formatv(
      "#!/bin/sh\n# {0}\n# {1}\n"
      "# Exits with 1 while the bug is there, 0 once it is gone, 2 if unsure.\n"
      "# The tools come from the folder $MLIR_BIN, or else from the PATH.\n"
      "PATH=${{MLIR_BIN:+$MLIR_BIN:}$PATH:{2}\n{3}",
      titleOf(subject.report), oneLine(recipe.method),
      quoteForShell(llvm::join(toolFolders(subject), ":")), scriptHelpers);
  Dialect shell{id + ".mlir", "\"" + id + "-", "\"$work/", "\""};
  for (const Command &command : recipe.commands)
    script += formatv("{0} {1}\n", helpers[command.role], shell.spell(command));
  Files files = {{id + ".sh", script + "absent\n"},
                 {id + ".mlir", recipe.input}};
  for (const auto &[name, contents] : recipe.files)
    files[id + "-" + name] = contents;
  return files;
}

Files litTestOf(const Subject &subject, const Recipe &recipe) {
  const std::string &id = subject.id;
  Dialect lit{"\"%s\"", "\"%S/Inputs/" + id + "-", "\"%t.", "\"", true};
  std::string test;
  for (const Command &command : recipe.commands)
    test +=
        formatv("// RUN: {0}{1}{2}\n",
                command.role == Command::CheckFails ? "not " : "",
                subject.report.finding.kind == Kind::Hang ? "timeout 20 " : "",
                lit.spell(command));
  // lit reads no further, so nothing that the case holds can be a directive.
  test += formatv("// END.\n\n// {0}\n// {1}\n\n{2}", titleOf(subject.report),
                  oneLine(recipe.method), recipe.input);
  Files files = {{id + ".mlir", test}};
  for (const auto &[name, contents] : recipe.files)
    files["Inputs/" + id + "-" + name] = contents;
  return files;
}

std::optional<Files> checkTestOf(const Subject &subject,
                                 const Outputs &outputs) {
  const Report &report = subject.report;
  const Finding &finding = report.finding;
  if (finding.inDriver ||
      llvm::is_contained({stage::serialize, stage::deserialize, translation},
                         StringRef(finding.pass)))
    return std::nullopt;
  Dialect lit{"\"%s\"", "", "", "", true};
  auto compile = [&](llvm::ArrayRef<Word> flags = {}) {
    return lit.spell(upToGuiltyPass(subject, flags).commands.front());
  };
  Recipe plain = upToGuiltyPass(subject);
  // The program's own text must not pass for a line of FileCheck's.
  std::string prefix = "CHECK";
  while (StringRef(plain.input + titleOf(report)).contains(prefix))
    prefix += 'X';
  std::string checker = "FileCheck \"%s\"" +
                        (prefix == "CHECK" ? "" : " --check-prefix=" + prefix);

  std::string run, checks, note;
  Command again = plain.commands.front();
  llvm::erase_if(again.words, [](const Word &word) {
    return word.type == Word::Input ||
           StringRef(word.text).starts_with("--pass-pipeline=");
  });
  if (!report.testCase.invalid.empty()) {
    run = "not " + compile() + " 2>&1 | " + checker;
    checks =
        checksFor(prefix, "error:") + "// " + prefix + "-NOT: Stack dump\n";
  } else if (finding.kind == Kind::RoundTrip && !outputs.generic.empty()) {
    run = (finding.pass == stage::bytecode ? compile({"--emit-bytecode"})
                                           : compile()) +
          " | " + lit.spell(again) + " --mlir-print-op-generic | " + checker;
    checks = checksFor(prefix, outputs.generic);
  } else if (llvm::is_contained(
                 {Kind::Crash, Kind::Hang, Kind::InvalidIr, Kind::RoundTrip},
                 finding.kind)) {
    run = (finding.kind == Kind::Hang ? "timeout 20 " : "") + compile() +
          " | " + lit.spell(again) + " | " + checker;
    checks = checksFor(prefix, "module");
  } else if (!outputs.wrong.empty()) {
    run = compile() + " | not " + checker;
    checks = checksFor(prefix, outputs.wrong);
    note =
        "// These lines are the wrong output. With the fix, put the right one "
        "here, and drop `not`.\n";
  } else {
    return std::nullopt;
  }

  return Files{{subject.id + ".mlir",
                formatv("// RUN: {0}\n// END.\n\n// {1}\n\n{2}{3}\n{4}", run,
                        titleOf(report), note, checks, plain.input)}};
}

std::string litConfigurationOf(llvm::ArrayRef<std::string> tools) {
  return formatv(
      "# Runs these tests outside LLVM's tree. The tools come from the folder\n"
      "# $MLIR_BIN, or else from the PATH.\n"
      "import os\n\nimport lit.formats\n\n"
      "config.name = \"phifuzz\"\n"
      "config.test_format = lit.formats.ShTest()\n"
      "config.suffixes = [\".mlir\"]\n"
      "config.excludes = [\"Inputs\"]\n"
      "folders = [os.environ.get(\"MLIR_BIN\"), os.environ.get(\"PATH\")]\n"
      "folders += {0}\n"
      "config.environment[\"PATH\"] = os.pathsep.join(filter(None, folders))\n",
      llvm::json::Value(llvm::json::Array(
          llvm::to_vector(llvm::map_range(tools, llvm::json::fixUTF8)))));
}

std::string draftOf(const Subject &subject, const Recipe &recipe,
                    const Outputs &outputs, bool showsBug) {
  const Report &report = subject.report;
  const Finding &finding = report.finding;
  const std::string &id = subject.id;
  std::string draft =
      formatv("# {0}{1}\n\n{2}", finding.inDriver ? "" : "[mlir] ",
              escapeMarkdown(titleOf(report)), whyWrong(subject));
  if (finding.flaky)
    draft += "**It does not show on every run.**\n\n";
  draft += formatv("## Input\n\n`{0}.mlir`:\n\n{1}", id,
                   codeBlock("mlir", recipe.input));
  Dialect plain{id + ".mlir", id + "-", "./", ""};
  if (!outputs.wrong.empty() && !finding.inDriver)
    draft += formatv(
        "## Output of {0}\n\n{1}{2}", escapeMarkdown(finding.pass),
        codeBlock("sh", plain.spell(upToGuiltyPass(subject).commands.front())),
        codeBlock("mlir", outputs.wrong));

  std::string commands;
  for (const Command &command : recipe.commands)
    commands += plain.spell(command) + '\n';
  draft += formatv(
      "## Commands\n\n{0}`{1}.sh` runs these, and exits with 1 while the bug "
      "is "
      "there. {2} {3}\n\n",
      codeBlock("sh", commands), id, escapeMarkdown(recipe.method),
      showsBug ? "It did so when this draft was written."
               : "**It did not show the bug when this draft was written.**");
  draft += behaviourOf(report);
  if (showsBug && !outputs.errors.empty())
    draft += "The tools print:\n\n" + codeBlock("", outputs.errors);
  return draft + releasesOf(subject) +
         "\nFound and reduced by the fuzzer phifuzz.\n";
}

} // namespace phifuzz::exporting
