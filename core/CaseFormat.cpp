#include "core/CaseFormat.h"

#include "core/Errors.h"
#include "core/Finding.h"
#include "core/Limits.h"
#include "core/Pipeline.h"
#include "core/Release.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {
namespace {

/// What follows `// phifuzz:`, if the line is a directive.
std::optional<StringRef> directiveIn(StringRef line) {
  line = line.trim();
  if (!line.starts_with("//"))
    return std::nullopt;
  line = line.ltrim('/').ltrim();
  if (!line.consume_front_insensitive("phifuzz"))
    return std::nullopt;
  line = line.ltrim();
  if (!line.consume_front(":"))
    return std::nullopt;
  return line.trim();
}

llvm::SmallVector<StringRef> splitList(StringRef text) {
  llvm::SmallVector<StringRef> items;
  text.split(items, ',');
  for (StringRef &item : items)
    item = item.trim();
  if (items.back().empty())
    items.pop_back();
  return items;
}

template <typename Number>
Error readNumbers(StringRef text, std::vector<Number> &numbers) {
  for (StringRef item : splitList(text))
    if (item.getAsInteger(10, numbers.emplace_back()))
      return badInput("'" + item + "' is not a whole number in range");
  return Error::success();
}

Error readLiterals(StringRef text, Literals &literals) {
  literals.isList = text.consume_front("[");
  if (literals.isList != text.consume_back("]"))
    return badInput("the brackets do not match");
  if (text.rtrim(", ").count(',') >= maxArgumentSize)
    return badInput("there are more elements than the limit of " +
                    llvm::Twine(maxArgumentSize));
  for (StringRef item : splitList(text)) {
    if (item.empty() || item.find_first_of(" \t[]") != StringRef::npos)
      return badInput("expected numbers separated by commas, not '" + item +
                      "'");
    literals.values.push_back(item.str());
  }
  if (!literals.isList && literals.values.size() != 1)
    return badInput("expected one number, or a list in brackets");
  return Error::success();
}

Error readFormat(StringRef text, Case &) {
  unsigned version = 0;
  if (text.getAsInteger(10, version) || version == 0)
    return badInput("'" + text + "' is not a format's number");
  if (version > caseFormatVersion)
    return badInput("format " + text + " needs a newer phifuzz");
  return Error::success();
}

Error readGrid(StringRef text, Case &testCase) {
  std::vector<uint32_t> counts;
  if (Error error = readNumbers(text.trim("[] "), counts))
    return error;
  if (counts.size() > 3 || llvm::is_contained(counts, 0U))
    return badInput("expected one to three positive numbers");
  counts.resize(3, 1);
  if (llvm::SaturatingMultiply<uint64_t>(uint64_t{counts[0]} * counts[1],
                                         counts[2]) > maxWorkgroups)
    return badInput("there are more workgroups than the limit of " +
                    llvm::Twine(maxWorkgroups));
  testCase.inputs.grid = {counts[0], counts[1], counts[2]};
  return Error::success();
}

Error readPipeline(StringRef text, Case &testCase) {
  testCase.pipeline = text.str();
  return parsePipeline(text).takeError();
}

Error readReferencePipeline(StringRef text, Case &testCase) {
  testCase.meanings.referencePipeline = text.str();
  return parsePipeline(text).takeError();
}

Error readSemantics(StringRef text, Case &testCase) {
  testCase.meanings.semantics.push_back(text.str());
  return Error::success();
}

Error readEntry(StringRef text, Case &testCase) {
  testCase.inputs.entry = text.ltrim('@').str();
  return Error::success();
}

Error readAllowUnregistered(StringRef text, Case &testCase) {
  testCase.allowUnregistered = text.equals_insensitive("true");
  if (!testCase.allowUnregistered && !text.equals_insensitive("false"))
    return badInput("expected true or false");
  return Error::success();
}

Error readInvalid(StringRef text, Case &testCase) {
  testCase.invalid = text.str();
  return Error::success();
}

Error readFinds(StringRef text, Case &testCase) {
  testCase.history.finds = text.lower();
  if (!parseKind(text))
    return badInput("'" + text + "' is not a kind of finding");
  return Error::success();
}

Error readDriver(StringRef text, Case &testCase) {
  testCase.history.driver = text.str();
  return Error::success();
}

Error readId(StringRef text, Case &testCase) {
  testCase.history.id = text.lower();
  if (text.size() != 8 || !llvm::all_of(text, llvm::isHexDigit))
    return badInput("expected eight hexadecimal digits");
  return Error::success();
}

Error readAntidote(StringRef text, Case &testCase) {
  testCase.history.antidotes.push_back(text.str());
  return Error::success();
}

Error readReleases(StringRef text, Case &testCase) {
  for (StringRef item : splitList(text)) {
    std::optional<unsigned> release = parseRelease(item);
    if (!release)
      return badInput("'" + item + "' is not a release's number");
    testCase.history.releases.push_back(*release);
  }
  return Error::success();
}

Error readFixed(StringRef text, Case &testCase) {
  testCase.history.fixed = parseRelease(text);
  if (!testCase.history.fixed)
    return badInput("'" + text + "' is not a release's number");
  return Error::success();
}

constexpr std::pair<StringRef, Error (*)(StringRef, Case &)> plainKeys[] = {
    {"format", readFormat},
    {"pipeline", readPipeline},
    {"entry", readEntry},
    {"grid", readGrid},
    {"invalid", readInvalid},
    {"allow-unregistered", readAllowUnregistered},
    {"finds", readFinds},
    {"releases", readReleases},
    {"fixed", readFixed},
    {"driver", readDriver},
    {"id", readId},
    {"antidote", readAntidote},
    {"semantics", readSemantics},
    {"reference-pipeline", readReferencePipeline}};

/// The keys that end in a position, each with where its values go.
template <typename MaybeConstCase>
auto numberedKeys(MaybeConstCase &testCase) {
  return std::array{std::pair{"shape", &testCase.inputs.shapes},
                    std::pair{"arg", &testCase.inputs.args},
                    std::pair{"spec", &testCase.inputs.specs},
                    std::pair{"expect", &testCase.expectedBuffers},
                    std::pair{"result", &testCase.expectedResults}};
}

Error readDirective(StringRef key, StringRef value, unsigned line,
                    Case &testCase) {
  std::vector<std::string> known;
  for (auto [name, read] : plainKeys) {
    if (key == name)
      return value.empty() ? badInput("there is no value")
                           : read(value, testCase);
    known.push_back(name.str());
  }
  for (auto [name, values] : numberedKeys(testCase)) {
    StringRef digits = key;
    unsigned position = 0;
    if (digits.consume_front(name) && !digits.getAsInteger(10, position))
      return readLiterals(value, (*values)[position] = {.line = line});
    known.push_back(std::string(name) + "N");
  }
  return badInput("unknown directive; the keys are " + llvm::join(known, ", "));
}

} // namespace

bool isBytecode(StringRef contents) { return contents.starts_with("ML\xefR"); }

llvm::Expected<Case> parseCase(StringRef text, StringRef file) {
  Case testCase{.file = file.str(), .program = text.str()};
  if (isBytecode(text))
    return testCase;
  llvm::StringSet<> seen;
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    std::optional<StringRef> directive = directiveIn(line);
    if (!directive)
      continue;
    auto fail = [&](const llvm::Twine &cause) {
      return badInput(file + ":" + llvm::Twine(number) + ": " + cause);
    };
    if (!directive->contains('='))
      return fail("expected 'key = value' after 'phifuzz:', not '" +
                  *directive + "'");
    auto [spelling, value] = directive->split('=');
    std::string key = spelling.trim().lower();
    if (!seen.insert(key).second && key != "antidote" && key != "semantics")
      return fail("'" + key + "' is given twice");
    if (Error error = readDirective(key, value.trim(), number, testCase))
      return fail("'" + key + "': " + llvm::toString(std::move(error)));
  }
  return testCase;
}

std::string formatLiterals(const Literals &literals) {
  std::string text = llvm::join(literals.values, ", ");
  return literals.isList ? "[" + text + "]" : text;
}

std::string formatCase(const Case &testCase) {
  std::string text;
  auto write = [&text](const std::string &key, std::string value) {
    // A line break would turn the rest of the value into program text.
    std::ranges::replace_if(
        value, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    value = StringRef(value).trim().str();
    if (!value.empty())
      text += "// phifuzz: " + key + " = " + value + "\n";
  };
  auto joined = [](const auto &numbers) {
    return llvm::join(
        llvm::map_range(numbers, [](unsigned n) { return std::to_string(n); }),
        ", ");
  };
  write("format", std::to_string(caseFormatVersion));
  write("pipeline", testCase.pipeline);
  write("reference-pipeline", testCase.meanings.referencePipeline);
  if (testCase.allowUnregistered)
    write("allow-unregistered", "true");
  if (!testCase.inputs.entry.empty())
    write("entry", "@" + testCase.inputs.entry);
  if (testCase.inputs.grid)
    write("grid", joined(*testCase.inputs.grid));
  for (auto [name, values] : numberedKeys(testCase))
    for (const auto &[position, literals] : *values)
      write(name + std::to_string(position), formatLiterals(literals));
  write("invalid", testCase.invalid);
  write("finds", testCase.history.finds);
  write("driver", testCase.history.driver);
  write("releases",
        llvm::join(llvm::map_range(testCase.history.releases, formatRelease),
                   ", "));
  if (testCase.history.fixed)
    write("fixed", formatRelease(*testCase.history.fixed));
  write("id", testCase.history.id);
  for (const std::string &antidote : testCase.history.antidotes)
    write("antidote", antidote);

  for (StringRef line :
       llvm::split(StringRef(testCase.program).trim("\n"), '\n'))
    if (!directiveIn(line))
      text += line.str() + '\n';
  // They are long, and the program is what a reader has come for.
  for (const std::string &function : testCase.meanings.semantics)
    write("semantics", function);
  return text;
}

} // namespace phifuzz
