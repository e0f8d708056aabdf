#include "harness/input/lit/Shell.h"

#include "core/Errors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz::lit {
namespace {

/// Takes the first of `operators` that `line` starts with.
StringRef takeOperator(StringRef &line,
                       std::initializer_list<StringRef> operators) {
  for (StringRef each : operators)
    if (line.consume_front(each))
      return each;
  return {};
}

bool startsWord(StringRef line) {
  return !line.empty() && !llvm::isSpace(line.front()) &&
         !StringRef("|&;<>").contains(line.front());
}

llvm::Expected<std::string> takeWord(StringRef &line) {
  std::string word;
  char quote = 0;
  for (; quote ? !line.empty() : startsWord(line); line = line.drop_front()) {
    char c = line.front();
    if (c == '\\' && line.size() > 1 &&
        (!quote || (quote == '"' && StringRef("\"\\").contains(line[1])))) {
      line = line.drop_front();
      word += line.front();
    } else if (quote ? c == quote : c == '\'' || c == '"') {
      quote = quote ? 0 : c;
    } else {
      word += c;
    }
  }
  if (quote)
    return badInput("a quote is not closed");
  return word;
}

/// Takes a redirection, or else a word.
Error takePart(StringRef &line, Command &command) {
  StringRef descriptor = line.take_while(llvm::isDigit);
  StringRef rest = line.substr(descriptor.size());
  StringRef sign =
      takeOperator(rest, {"<<", ">>", ">&", "<&", "&>>", "&>", "<", ">"});
  if (sign.empty())
    return takeWord(line).moveInto(command.words.emplace_back());
  line = rest.ltrim();
  if (sign.starts_with("<") && (sign != "<" || !descriptor.ltrim('0').empty()))
    return badInput("'" + descriptor + sign + "' is not understood");
  if (!startsWord(line))
    return badInput("'" + sign + "' lacks a file");
  std::string file;
  if (Error error = takeWord(line).moveInto(file))
    return error;
  bool isOutput = descriptor.empty() || descriptor == "1";
  if (sign == "<")
    command.input = file;
  else if (isOutput && !sign.ends_with(">>"))
    command.output = file;
  else
    command.otherwiseWritten.push_back(file);
  return Error::success();
}

} // namespace

llvm::Expected<std::vector<Pipe>> parseShellLine(StringRef line) {
  std::vector<Pipe> pipes;
  Pipe pipe;
  Command command;
  StringRef previous;
  while (true) {
    line = line.ltrim();
    StringRef joint =
        line.starts_with("&>")
            ? StringRef()
            : takeOperator(line, {"&&", "||", "|&", "|", ";", "&"});
    if (joint.empty() && !line.empty()) {
      if (Error error = takePart(line, command))
        return error;
      continue;
    }
    if (command.words.empty()) {
      if (joint.empty() && llvm::is_contained({"", ";", "&"}, previous))
        return pipes;
      return badInput("'" + (joint.empty() ? previous : joint) +
                      "' lacks a command");
    }
    previous = joint;
    pipe.push_back(std::exchange(command, {}));
    if (joint != "|" && joint != "|&")
      pipes.push_back(std::exchange(pipe, {}));
  }
}

} // namespace phifuzz::lit
