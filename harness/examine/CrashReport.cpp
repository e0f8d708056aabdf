#include "harness/examine/CrashReport.h"

#include "harness/compile/LinkedToolchain.h"
#include "harness/compile/Names.h"
#include "harness/examine/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

constexpr size_t framesShown = 6;

struct Frame {
  /// Without parameters and template arguments.
  std::string function;
  /// From the function's start, where the trace gives it.
  std::string offset;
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
  auto [signature, offset] = symbol.rsplit(" + ");
  std::string plain = withoutBracketed(
      llvm::join(llvm::split(signature, "(anonymous namespace)::"), ""), '<',
      '>');
  StringRef name = StringRef(plain).split('(').first.split(" /").first.trim();
  // A template's name is preceded by its return type.
  name = name.substr(name.rfind(' ') + 1);
  return Frame{shortName(name), offset.str(), name.str()};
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

/// A verifier that hands garbage to the code for affine maps dies anywhere in
/// there, or runs out of memory. This is the dialect's function that called it.
std::optional<std::string> callerOfMapCode(llvm::ArrayRef<Frame> frames) {
  auto isMapCode = [](const Frame &frame) {
    return startsWithAny(frame.function, {"AffineMap", "inversePermutation"});
  };
  const Frame *caller = llvm::find_if(frames, [&](const Frame &frame) {
    return !isCommonCode(frame) && !isMapCode(frame);
  });
  if (caller == frames.end() || std::none_of(frames.begin(), caller, isMapCode))
    return std::nullopt;
  return caller->function;
}

/// What the program said as it died: a summary, and the part that identifies.
std::optional<std::pair<std::string, std::string>> lastWords(StringRef output) {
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
  if (auto m = match(erasedWhileUsed, output); !m.empty())
    return {{m[0].str(), corruptionCause.str()}};
  if (auto m = match("(runtime error|LLVM ERROR|what\\(\\)): .*", output);
      !m.empty())
    return {{m[0].str(), generalize(m[0])}};
  if (auto m = match("^(free|malloc|realloc|munmap_chunk|malloc_consolidate)\\("
                     "\\).*|^(double free|corrupted).*",
                     output);
      !m.empty())
    return {{m[0].str(), corruptionCause.str()}};
  return std::nullopt;
}

void showFrames(llvm::ArrayRef<Frame> frames, Finding &finding) {
  for (auto [index, frame] : llvm::enumerate(frames.take_front(framesShown)))
    finding.evidence.push_back(
        {"frame " + std::to_string(index), frame.qualified});
}

/// What stands for the place of a crash.
std::string placeOf(llvm::ArrayRef<Frame> frames, StringRef pass,
                    std::optional<uintptr_t> faultAddress) {
  constexpr uintptr_t nullPage = 4096;
  const Frame *telling = llvm::find_if_not(frames, isCommonCode);
  if (telling == frames.end())
    return "";
  if (pass != "verify")
    return telling->function;
  if (std::optional<std::string> caller = callerOfMapCode(frames))
    return *caller;
  // One verifier holds many unrelated checks, in helpers that have no symbol,
  // and one helper is inlined into many verifiers. The accessor that it dies
  // in, or the field of a null object that it reads, tells them apart better
  // than the place does.
  StringRef function = telling->function;
  std::string dialect = function.split("::").first.str();
  if (function.ends_with("::verify") && telling != frames.begin())
    return dialect + " " + frames[0].function;
  if (function.ends_with("::verify") &&
      faultAddress.value_or(nullPage) < nullPage)
    return dialect + " null+" + std::to_string(*faultAddress);
  return telling->function + "+" + telling->offset;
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

/// A trace that fills LLVM's buffer is a stack that overflowed.
bool isStackOverflow(StringRef output) {
  return !match("^ *#?255 .*0x|Sanitizer: stack-overflow", output).empty();
}

} // namespace

bool isInAnalysis(StringRef function) {
  return function.starts_with("dataflow::");
}

Finding describeCrash(StringRef output, StringRef pass, bool verifying,
                      std::optional<uintptr_t> faultAddress) {
  Finding finding{.kind = Kind::Crash, .pass = pass.str()};
  std::vector<Frame> frames = parseFrames(output);
  showFrames(frames, finding);
  std::string place = placeOf(frames, pass, faultAddress);
  auto words = lastWords(output);
  bool isCorrupt = words && words->second == corruptionCause;
  if (isCorrupt && !frames.empty() && isInAnalysis(frames.front().function)) {
    finding.summary = words->first;
    finding.cause = place;
  } else if (verifying || isCorrupt || isAfterPass(frames)) {
    finding.cause = corruptionCause;
    finding.summary =
        words ? words->first : "the pass leaves corrupt IR behind";
  } else if (isStackOverflow(output)) {
    finding.cause = finding.summary = "the stack overflows";
  } else if (words) {
    // The same assertion, in `cast` for one, guards code all over MLIR.
    finding.summary = words->first;
    finding.cause = words->second + " in " + place;
  } else {
    finding.summary = "the compiler dies";
    if (!frames.empty())
      finding.summary += " in " + frames.front().function;
    finding.cause = usesErasedValue(frames) ? corruptionCause.str() : place;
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
  if (pass == "verify")
    finding.cause = callerOfMapCode(frames).value_or("");
  return finding;
}

} // namespace phifuzz
