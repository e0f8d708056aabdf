#include "harness/blame/CrashReport.h"

#include "core/Wording.h"
#include "harness/blame/ScriptBlame.h"
#include "harness/compile/LinkedToolchain.h"
#include "harness/compile/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

constexpr size_t framesShown = 6;

struct Frame {
  /// Without parameters and template arguments.
  std::string function;
  /// With its namespaces, to show.
  std::string qualified;
};

/// The groups of the first match, or none.
llvm::SmallVector<StringRef> match(StringRef pattern, StringRef text) {
  llvm::SmallVector<StringRef> groups;
  llvm::Regex(pattern, llvm::Regex::Newline).match(text, &groups);
  return groups;
}

bool startsWithAny(StringRef text, std::initializer_list<StringRef> prefixes) {
  return llvm::any_of(prefixes,
                      [&](StringRef p) { return text.starts_with(p); });
}

/// Reads a line of LLVM's trace, with or without a symbolizer, or a
/// sanitizer's:
///   4  libMLIR.so 0x7f00 f(int) + 12
///   #4 0x7f00 f(int) (/lib/libMLIR.so+0x12)
///   #4 0x7f00 in f(int) /src/f.cpp:1:2
std::optional<Frame> parseFrame(StringRef line) {
  line = line.trim().ltrim('#');
  if (line.empty() || !llvm::isDigit(line.front()) || !line.contains(" 0x"))
    return std::nullopt;
  StringRef symbol = line.split(" 0x").second.split(' ').second.trim();
  symbol.consume_front("in ");
  StringRef signature = symbol.rsplit(" + ").first;
  std::string plain = withoutBracketed(
      llvm::join(llvm::split(signature, "(anonymous namespace)::"), ""), '<',
      '>');
  StringRef name = StringRef(plain).split('(').first.split(" /").first.trim();
  // A template's name is preceded by its return type.
  name = name.substr(name.rfind(' ') + 1);
  return Frame{shortName(name), name.str()};
}

/// The named frames of the first trace, below the machinery of dying.
std::vector<Frame> parseFrames(StringRef output) {
  std::vector<Frame> frames;
  bool inTrace = false;
  for (StringRef line : llvm::split(output, '\n')) {
    std::optional<Frame> frame = parseFrame(line);
    if (!frame && inTrace)
      break;
    inTrace = frame.has_value();
    if (frame && !frame->function.empty() && !line.contains("libc.so") &&
        !startsWithAny(frame->function,
                       {"llvm::sys::", "llvm::report_",
                        "llvm::llvm_unreachable", "_", "SignalHandler", "abort",
                        "raise", "gsignal", "phifuzz::"}))
      frames.push_back(*frame);
  }
  return frames;
}

/// Whether a function is one that all passes call, and so says little.
bool isCommonCode(const Frame &frame) {
  return startsWithAny(frame.function,
                       {"llvm::",      "std::",   "detail::", "Value",
                        "Op",          "Block",   "Region",   "Type",
                        "Attribute",   "Builder", "Rewriter", "Pattern",
                        "Conversion",  "Pass",    "IR",       "Storage",
                        "Registered",  "Dense",   "Shaped",   "ArrayAttr",
                        "IntegerAttr", "apply",   "verify",   "MlirOpt",
                        "MLIRContext", "main",    "operator", "AffineExpr::",
                        "presburger::"});
}

/// What a program said as it died.
struct LastWords {
  std::string summary;
  /// The part that identifies.
  std::string cause;
  bool isOfBadMemory = false;
};

std::optional<LastWords> lastWords(StringRef output) {
  if (auto m = match("Assertion [`'](.*)' failed", output); !m.empty())
    return {{m[0].str(), m[0].str()}};
  if (auto m = match("^(.*\n)?UNREACHABLE executed( at .*/([^/:]*):[0-9]+)?",
                     output);
      !m.empty()) {
    std::string words = ("UNREACHABLE in " + m[3] + ": " + m[1].trim()).str();
    return {{words, generalize(words)}};
  }
  if (auto m = match("ERROR: ([A-Za-z]+Sanitizer: [A-Za-z-]+)", output);
      !m.empty())
    return {{m[1].str(), m[1].str()}};
  // Garbage that is taken for a size fails to allocate.
  if (auto m = match(erasedWhileUsed.str() +
                         "|LLVM ERROR: out of memory|^(free|malloc|realloc|"
                         "munmap_chunk|malloc_consolidate)\\(\\).*|^(double "
                         "free|corrupted).*",
                     output);
      !m.empty())
    return {{m[0].str(), "", true}};
  if (auto m = match("(runtime error|LLVM ERROR|what\\(\\)): .*", output);
      !m.empty())
    return {{m[0].str(), generalize(m[0])}};
  return std::nullopt;
}

void showFrames(llvm::ArrayRef<Frame> frames, Finding &finding) {
  for (auto [index, frame] : llvm::enumerate(frames.take_front(framesShown)))
    finding.evidence.push_back(
        {"frame " + std::to_string(index), frame.qualified});
}

/// What stands for the place of a crash.
std::string placeOf(llvm::ArrayRef<Frame> frames) {
  const Frame *telling = llvm::find_if_not(frames, isCommonCode);
  return telling == frames.end() ? "" : telling->function;
}

/// Giving an op its operands reads nothing of them but their lists of uses.
bool usesErasedValue(llvm::ArrayRef<Frame> frames) {
  return !frames.empty() && StringRef(frames.front().function)
                                .starts_with("detail::OperandStorage::");
}

/// Whether the pass manager was verifying or dumping what a pass had left. Of
/// an external tool, only the trace tells.
bool isAfterPass(llvm::ArrayRef<Frame> frames) {
  return std::ranges::adjacent_find(frames, [](const Frame &callee,
                                               const Frame &caller) {
           return caller.qualified == "mlir::detail::OpToOpPassAdaptor::run" &&
                  (callee.qualified == "mlir::verify" ||
                   callee.qualified == "mlir::Operation::print");
         }) != frames.end();
}

/// The innermost transform op that was running.
StringRef transformIn(llvm::ArrayRef<Frame> frames) {
  for (const Frame &frame : frames)
    if (StringRef name = transformWithMethod(frame.qualified); !name.empty())
      return name;
  return {};
}

/// A trace that fills LLVM's buffer is a stack that overflowed.
bool isStackOverflow(StringRef output) {
  return !match("^ *#?255 .*0x|Sanitizer: stack-overflow", output).empty();
}

} // namespace

Finding describeCrash(StringRef output, StringRef pass, bool verifying) {
  std::vector<Frame> frames = parseFrames(output);
  Finding finding{
      .kind = Kind::Crash, .pass = pass.str(), .cause = placeOf(frames)};
  showFrames(frames, finding);
  blameTransform(transformIn(frames), finding);
  std::optional<LastWords> words = lastWords(output);
  if (verifying || (words && words->isOfBadMemory) || isAfterPass(frames)) {
    finding.symptom = Symptom::BadMemory;
    finding.summary =
        words ? words->summary : "the pass leaves corrupt IR behind";
  } else if (isStackOverflow(output)) {
    finding.cause = finding.summary = "the stack overflows";
  } else if (words) {
    // The same assertion, in `cast` for one, guards code all over MLIR.
    finding.summary = words->summary;
    finding.cause = words->cause + " in " + finding.cause;
  } else {
    finding.summary = "the compiler dies";
    if (!frames.empty())
      finding.summary += " in " + frames.front().function;
    if (usesErasedValue(frames))
      finding.symptom = Symptom::BadMemory;
  }
  return finding;
}

Finding describeHang(StringRef output, StringRef pass) {
  Finding finding{
      .kind = Kind::Hang,
      .pass = pass.str(),
      .summary = "the compiler does not finish within its time and memory"};
  std::vector<Frame> frames = parseFrames(output);
  showFrames(frames, finding);
  blameTransform(transformIn(frames), finding);
  return finding;
}

} // namespace phifuzz
