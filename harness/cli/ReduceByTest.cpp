#include "harness/cli/Commands.h"

#include "core/CaseFormat.h"
#include "core/Files.h"
#include "harness/compile/Ir.h"
#include "harness/input/CaseFile.h"
#include "harness/report/Text.h"
#include "harness/sandbox/QuietChild.h"
#include "harness/triage/Reducer.h"
#include "harness/triage/TestCommand.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/Verifier.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>

namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::StringRef;

namespace phifuzz::cli {
namespace {

volatile std::sig_atomic_t interruption = 0;

/// How the reducer's candidates are shown to the test.
struct Form {
  enum Syntax : char {
    /// These two leave out a candidate that does not verify.
    Custom,
    Generic,
    /// As the reducer has it.
    Unchecked,
  };
  Syntax syntax = Unchecked;
  /// What a parser skips but a test may read.
  std::string header, trailer;
};

/// The `RUN:` lines and directives of a file, and a reproducer's pipeline.
Form withNotesOf(StringRef original, Form form) {
  for (StringRef line : llvm::split(original, '\n'))
    if (line.ltrim().starts_with("//") &&
        (line.contains("RUN:") || line.contains_insensitive("phifuzz:")))
      form.header += line.str() + '\n';
  if (StringRef trailer = original.substr(original.rfind("{-#"));
      trailer.contains("mlir_reproducer"))
    form.trailer = trailer;
  return form;
}

/// A request is a `Form::Syntax` and a program. The reply is empty if that does
/// not verify.
std::string reprint(mlir::MLIRContext &context, StringRef request) {
  context.allowUnregisteredDialects();
  FirstError silence(context);
  Ir module = parseUnverified(request.drop_front(), context);
  if (!module)
    return "";
  if (request.front() != Form::Unchecked &&
      mlir::failed(mlir::verify(module.get())))
    return "";
  return (request.front() == Form::Custom ? printCustom
                                          : printGeneric)(module.get());
}

class Reduction {
public:
  Reduction(const Options &options, Sandbox &sandbox, TestCommand &test,
            std::string original)
      : options(options), sandbox(sandbox), test(test),
        best(std::move(original)),
        printer(
            std::bind_front(reprint, std::ref(sandbox.toolchain().context())),
            options.toolchain.timeout) {}

  Status run(const std::string &text);

private:
  /// Empty if it cannot be had.
  std::string print(Form::Syntax syntax, const std::string &program) {
    return llvm::expectedToOptional(
               printer.ask(static_cast<char>(syntax) + program))
        .value_or("");
  }
  bool keeps(const Form &form, const std::string &program);
  std::optional<Form> findForm(const std::string &generic, StringRef text);
  std::string sizeOf(const std::string &program, bool isParsed);

  const Options &options;
  Sandbox &sandbox;
  TestCommand &test;
  /// The last text that the test found interesting.
  std::string best;
  QuietChild printer;
  Stopwatch stopwatch;
  double lastNews = 0;
};

bool Reduction::keeps(const Form &form, const std::string &program) {
  constexpr double secondsBetweenNews = 5;
  std::string text =
      form.syntax == Form::Unchecked ? program : print(form.syntax, program);
  if (text.empty() || interruption)
    return false;
  text = form.header + text + form.trailer;
  bool isKept = test.isInteresting(text);
  if (isKept)
    best = std::move(text);
  if (stopwatch.seconds() - lastNews > secondsBetweenNews) {
    lastNews = stopwatch.seconds();
    llvm::errs() << llvm::formatv(
        "phifuzz: {0:f0} s, {1} tests, {2} lines are left\n", lastNews,
        test.runs, llvm::count(best, '\n'));
    // The input must last until there is a result.
    const std::string &out = options.out;
    if (out != "-" && (!fs::exists(out) || fs::is_regular_file(out)) &&
        !fs::equivalent(out, options.paths.front()))
      llvm::consumeError(writeFile(out, best));
  }
  return isKept;
}

/// The most readable one in which the whole program is still interesting.
std::optional<Form> Reduction::findForm(const std::string &generic,
                                        StringRef text) {
  for (Form::Syntax syntax : {Form::Custom, Form::Generic, Form::Unchecked}) {
    Form bare{.syntax = syntax}, noted = withNotesOf(text, bare);
    if (keeps(bare, generic))
      return bare;
    if (!(noted.header + noted.trailer).empty() && keeps(noted, generic))
      return noted;
  }
  return std::nullopt;
}

std::string Reduction::sizeOf(const std::string &program, bool isParsed) {
  mlir::MLIRContext &context = sandbox.toolchain().context();
  context.allowUnregisteredDialects();
  FirstError silence(context);
  Ir module = isParsed ? parseUnverified(program, context) : nullptr;
  return module ? std::to_string(countOps(module.get())) + " ops"
                : std::to_string(llvm::count(program, '\n')) + " lines";
}

Status Reduction::run(const std::string &text) {
  Case start{.program = print(Form::Unchecked, text),
             .pipeline = formatPipeline({})};
  // A tool can spell out the ops of its own dialects.
  if (start.program.empty() && !options.toolchain.mlirOpt.empty())
    start.program =
        print(Form::Unchecked,
              sandbox.stageOf({.program = text, .pipeline = start.pipeline}, 0)
                  .value_or("?"));
  bool isParsed = !start.program.empty();
  std::optional<Form> form =
      isParsed ? findForm(start.program, text) : std::nullopt;
  if (!form) {
    llvm::errs() << "phifuzz: warning: only lines can be dropped, since "
                 << (isParsed ? "the test does not find the file interesting "
                                "once it is printed again\n"
                              : "the file does not parse; --mlir-opt or "
                                "--load-dialect-plugin may read it\n");
    start.program = text;
  }
  auto stillFails = [&](const Case &candidate) {
    return keeps(form.value_or(Form()), candidate.program);
  };
  Case reduced = form ? reduce(start, sandbox.toolchain().context(), stillFails,
                               [] { return interruption != 0; })
                      : reduceText(start, stillFails);
  if (options.out == "-")
    llvm::outs() << best;
  else if (Error error = writeFile(options.out, best))
    return error;
  llvm::errs() << printable(
      llvm::formatv("{0}: {1} of {2} are left{3}, after {4} tests\n",
                    options.out, sizeOf(reduced.program, form.has_value()),
                    sizeOf(start.program, form.has_value()),
                    interruption ? " so far" : "", test.runs)
          .str());
  return ExitDone;
}

Status reduceFile(const Options &options) {
  const std::string &file = options.paths.front();
  llvm::Expected<std::string> original = readFile(file);
  if (!original)
    return original.takeError();
  llvm::Expected<std::string> text =
      isBytecode(*original) ? *original : readTextFile(file);
  if (!text)
    return text.takeError();
  auto sandbox = Sandbox::create(options.toolchain, {"none"});
  if (!sandbox)
    return sandbox.takeError();
  auto create = [&](StringRef program) {
    return TestCommand::create(options.test, options.testArguments, file,
                               program, options.toolchain.timeout);
  };
  // MLIR's tools cannot read all that an editor saves.
  auto test = create(*text);
  if (!test && *text != *original) {
    llvm::consumeError(test.takeError());
    test = create(*text = *original);
  }
  if (!test)
    return test.takeError();
  // A second signal ends the program at once.
  for (int number : {SIGINT, SIGTERM})
    std::signal(number, [](int caught) {
      interruption = caught;
      std::signal(caught, SIG_DFL);
    });
  return Reduction(options, **sandbox, **test, *text).run(*text);
}

} // namespace

Status reduceByTestCommand(const Options &options) {
  Status status = reduceFile(options);
  if (interruption) {
    llvm::outs().flush();
    std::raise(interruption);
  }
  return status;
}

} // namespace phifuzz::cli
