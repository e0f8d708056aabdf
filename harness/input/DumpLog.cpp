#include "harness/input/DumpLog.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/input/CaseFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::stages {
namespace {

constexpr StringRef headingMark = "IR Dump ";

/// Without the sequences that colour text or move a terminal's cursor.
std::string withoutEscapes(StringRef text) {
  std::string plain;
  while (!text.empty()) {
    auto [kept, rest] = text.split("\x1b[");
    plain += kept;
    text =
        rest.drop_while([](char c) { return c >= ' ' && c < '@'; }).substr(1);
  }
  return plain;
}

llvm::Expected<std::string> readLog(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return badInput(path + ": " + buffer.getError().message());
  std::string bytes = (*buffer)->getBuffer().str();
  // A log may be cut inside a character, or have a binary output mixed in.
  if (llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()}))
    bytes.resize(bytes.size() & ~size_t{1});
  else
    std::erase(bytes, '\0');
  llvm::Expected<std::string> text = normalizeText(bytes, path);
  if (!text)
    return text;
  return withoutEscapes(*text);
}

/// Without the time that a CI system puts before each line.
StringRef withoutTime(StringRef line) {
  static const llvm::Regex time(
      "^(\\[([-0-9]{10}[T ])?[0-9]{2}:[0-9]{2}:[0-9.,]+Z?\\]|"
      "([-0-9]{10}[T ])?[0-9]{2}:[0-9]{2}:[0-9.,]+Z?)( |$)");
  llvm::SmallVector<StringRef> groups;
  return !line.empty() && (line[0] == '[' || llvm::isDigit(line[0])) &&
                 time.match(line, &groups)
             ? line.drop_front(groups[0].size())
             : line;
}

/// `IR Dump After CSE (cse)`, or in later releases `IR Dump After CSE:
/// cse{..}`.
std::optional<Dump> readHeading(StringRef line) {
  auto [front, rest] = line.split(headingMark);
  Dump dump;
  dump.isBeforePass = rest.consume_front("Before ");
  if ((!dump.isBeforePass && !rest.consume_front("After ")) ||
      !(front.ends_with("// ") || front.ends_with("*** ")))
    return std::nullopt;
  rest = rest.split(" //-----").first.split(" ***").first;
  dump.isWhole = rest.contains("' operation");
  if (dump.isWhole) {
    dump.symbol = rest.rsplit("' operation: @").second.split(')').first;
    rest = rest.rsplit(" ('").first;
  }
  dump.hasPassFailed = rest.contains(" Failed");
  StringRef name = rest.split(" Failed").first;
  if (rest.contains(": ")) {
    name = rest.split(": ").second;
    dump.showsOptions = true;
  } else if (rest.ends_with(")") && !rest.ends_with("()")) {
    name = rest.drop_back().rsplit('(').second;
  }
  auto steps = llvm::expectedToOptional(parsePipeline(name));
  if (steps && steps->size() == 1 && steps->front().anchors.empty())
    dump.pass = steps->front();
  else
    dump.pass.name = name.split('{').first.trim();
  return dump;
}

bool isAlias(StringRef line) {
  static const llvm::Regex alias("^[#!][A-Za-z_][A-Za-z0-9_.$]* = ");
  return (line.starts_with("#") || line.starts_with("!")) && alias.match(line);
}

/// A pass runs only on an op with a region, or on a function without one.
bool beginsOp(StringRef line) {
  static const llvm::Regex op(
      "^(\"[a-z_0-9]+\\.[A-Za-z_0-9.]+\"\\(|module( .*)? \\{$|"
      "(func|[a-z_0-9]+\\.[A-Za-z_0-9.]+) (.*@|.*\\{$|\\{$))");
  return op.match(line);
}

/// The printer indents all of an op but its ends and its blocks' labels.
bool isInsideOp(StringRef line) {
  return line.starts_with("^") || line.starts_with("}") ||
         line.starts_with("]") || line.starts_with("  ");
}

/// The first op in the lines under a heading, with its aliases and resources.
std::string cutOutProgram(ArrayRef<StringRef> lines) {
  std::string program;
  auto take = [&] { program.append(lines.consume_front()).push_back('\n'); };
  // A dialect may print an attribute as a list of several lines.
  auto takeAlias = [&] {
    bool isList = lines.front().ends_with("[");
    take();
    while (isList && !lines.empty() && isInsideOp(lines.front())) {
      isList = !lines.front().starts_with("]");
      take();
    }
  };
  while (!lines.empty() && !beginsOp(lines.front()))
    if (isAlias(lines.front()))
      takeAlias();
    else
      lines.consume_front();
  if (lines.empty())
    return "";
  bool isOpen = lines.front().ends_with("{");
  take();
  while (isOpen && !lines.empty()) {
    StringRef line = lines.front();
    isOpen = !line.starts_with("}") || line.ends_with("{");
    if (isInsideOp(line))
      take();
    else
      lines.consume_front();
  }
  if (isOpen)
    return "";
  // What follows a gap is the compiler's own output, unless it is resources.
  while (!lines.empty() && isAlias(lines.front()))
    take();
  lines = lines.drop_while(std::mem_fn(&StringRef::empty));
  if (!lines.empty() && lines.front() == "{-#" &&
      llvm::is_contained(lines, "#-}"))
    while (!program.ends_with("#-}\n"))
      take();
  return program;
}

llvm::Error addDumps(StringRef path, std::vector<Dump> &dumps) {
  llvm::Expected<std::string> text = readLog(path);
  if (!text)
    return text.takeError();
  for (Dump &dump : parseDumps(*text))
    dumps.emplace_back(std::move(dump)).file = path;
  return llvm::Error::success();
}

/// `1_0_cse.mlir` is the first dump of an op after its parent's `1_`. Some
/// releases count a parent without a dump as the largest number.
std::vector<int32_t> countersOf(StringRef path) {
  StringRef name = llvm::sys::path::filename(path);
  std::vector<int32_t> counters;
  for (uint32_t counter = 0;
       !name.consumeInteger(10, counter) && name.consume_front("_");)
    counters.push_back(static_cast<int32_t>(counter));
  return counters;
}

llvm::Error addTree(StringRef folder, std::vector<Dump> &dumps) {
  llvm::Expected<std::vector<std::string>> files = listCaseFiles(folder);
  if (!files)
    return files.takeError();
  llvm::sort(*files, [](StringRef a, StringRef b) {
    return std::pair(countersOf(a), a) < std::pair(countersOf(b), b);
  });
  for (const std::string &file : *files) {
    size_t first = dumps.size(), depth = countersOf(file).size();
    if (depth == 0)
      continue;
    if (llvm::Error error = addDumps(file, dumps))
      return error;
    std::vector<std::string> folders;
    for (StringRef parent = file; depth > 1; --depth) {
      parent = llvm::sys::path::parent_path(parent);
      folders.insert(folders.begin(), llvm::sys::path::filename(parent).str());
    }
    for (Dump &dump : llvm::drop_begin(dumps, first))
      dump.folders = folders;
  }
  return llvm::Error::success();
}

} // namespace

std::vector<Dump> parseDumps(StringRef log) {
  std::vector<StringRef> lines;
  for (StringRef line : llvm::split(log, '\n'))
    lines.push_back(withoutTime(line).rtrim());
  auto isHeading = [](StringRef line) { return readHeading(line).has_value(); };
  std::vector<Dump> dumps;
  for (ArrayRef<StringRef> rest = ArrayRef(lines).drop_until(isHeading);
       !rest.empty(); rest = rest.drop_until(isHeading)) {
    Dump &dump = dumps.emplace_back(*readHeading(rest.consume_front()));
    dump.line = rest.data() - lines.data();
    dump.program = cutOutProgram(rest.take_until(isHeading));
  }
  return dumps;
}

llvm::Expected<std::vector<Dump>> readDumps(StringRef path) {
  std::vector<Dump> dumps;
  if (llvm::Error error = llvm::sys::fs::is_directory(path)
                              ? addTree(path, dumps)
                              : addDumps(path, dumps))
    return error;
  if (dumps.empty())
    return badInput(path + ": it holds no 'IR Dump After' heading. "
                           "--mlir-print-ir-after-all writes to stderr");
  return dumps;
}

} // namespace phifuzz::stages
