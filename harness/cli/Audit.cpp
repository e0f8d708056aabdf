// `compare` and `check --dump`.

#include "harness/cli/Commands.h"

#include "core/CaseFormat.h"
#include "core/Files.h"
#include "harness/compile/Ir.h"
#include "harness/input/CaseFile.h"
#include "harness/report/Json.h"
#include "harness/report/Text.h"
#include "harness/sandbox/QuietChild.h"
#include "harness/stages/Assembly.h"
#include "harness/stages/Audit.h"
#include "harness/triage/Identity.h"

#include "llvm/ADT/SetVector.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::StringRef;

namespace phifuzz::cli {
namespace {

using stages::Audit;
using stages::Dump;

/// A file of one program, as text.
llvm::Expected<Case> loadProgram(StringRef path, Sandbox &sandbox) {
  llvm::Expected<CaseFile> file = loadCaseFile(path, Pipelines::Optional);
  if (!file)
    return file.takeError();
  // Each `RUN:` line repeats the program.
  if (file->cases.empty() || llvm::any_of(file->cases, [&](const Case &other) {
        return other.program != file->cases.front().program;
      }))
    return badInput(path + ": the file must hold one program");
  Case program = file->cases.front();
  if (isBytecode(program.program))
    program.program = sandbox.tidy(program);
  return program;
}

/// In a fork, since a parser or a verifier may die on a stage. With `mustRead`,
/// a dump that does not parse is bad input.
llvm::Expected<Audit> auditApart(const Options &options, Sandbox &sandbox,
                                 Case source, ArrayRef<Dump> dumps,
                                 bool mustRead) {
  PipelineChoice choice{.meanings = options.meanings};
  std::string pipeline = options.pipeline.value_or(source.pipeline);
  llvm::cantFail(choice.applyTo(source));
  source.pipeline = pipeline;
  auto work = [&]() -> llvm::Expected<Audit> {
    for (const Dump &dump : mustRead ? dumps : ArrayRef<Dump>())
      if (Error error =
              stages::checkSyntax(dump.program, dump.file, sandbox.toolchain()))
        return error;
    return stages::audit(source, dumps, sandbox.toolchain(),
                         options.toolchain.limits);
  };
  QuietChild child(
      [&](StringRef) {
        llvm::Expected<Audit> audit = work();
        if (audit)
          return static_cast<char>(ExitDone) + wire::encode(*audit);
        Problem problem = takeProblem(audit.takeError());
        return static_cast<char>(problem.status) + problem.message;
      },
      std::chrono::hours(24));
  llvm::Expected<std::string> reply = child.ask("audit");
  if (!reply)
    return broken(dumps.front().file + ": reading or running a stage " +
                  llvm::toString(reply.takeError()));
  StringRef rest = StringRef(*reply).drop_front();
  if (reply->front() == ExitDone)
    return wire::decode<Audit>(rest);
  return reply->front() == ExitBadInput ? badInput(rest) : broken(rest);
}

/// If the toolchain's own pass goes as wrong, that tells the pattern, and
/// whether the bug is known.
Error blameByReplay(const Options &options, Sandbox &sandbox, Audit &audit) {
  Finding &finding = audit.outcome.findings.front();
  finding.id = identify(finding);
  llvm::Expected<Assessor> assessor = options.assessorOf(sandbox);
  if (!assessor)
    return assessor.takeError();
  for (const Finding &own :
       llvm::expectedToOptional(
           assessor->assess(audit.replay,
                            {.everyStage = true, .looksPastKnown = false}))
           .value_or(Outcome())
           .findings) {
    if (own.kind != Kind::WrongResult || own.summary != finding.summary)
      continue;
    finding.pattern = own.pattern;
    finding.op = own.op;
    finding.id = own.id;
    finding.known = own.known;
    finding.listedAs = own.listedAs;
  }
  assessor->precedents->rest();
  return Error::success();
}

/// A pass may leave IR that no parser takes back. If the toolchain's own pass
/// prints the very same, its IR stands for that dump.
void recoverByReplay(Sandbox &sandbox, Audit &audit, const Dump &dump) {
  auto squeezed = [](std::string text) {
    std::erase_if(text, llvm::isSpace);
    return text;
  };
  if (!StringRef(
           squeezed(sandbox.printAround(audit.replay, {.pass = dump.pass.name})
                        .second))
           .contains(squeezed(dump.program)))
    return;
  for (const Finding &finding :
       llvm::expectedToOptional(
           sandbox.examine(audit.replay,
                           {.everyStage = true, .isThorough = true}))
           .value_or(Outcome())
           .findings) {
    if (finding.kind != Kind::WrongResult)
      continue;
    audit.outcome = {.verdict = Verdict::Finding,
                     .findings = {finding},
                     .oracles = {"reference"},
                     .executed = {.reference = true, .compared = true}};
    audit.replay.inputs = finding.inputs.value_or(Inputs());
    audit.gaps.clear();
  }
}

/// Prints the JSON if it is wanted, and gives the exit status.
Status conclude(const Options &options, Sandbox &sandbox, const Audit &audit,
                const std::string &file, const Stopwatch &stopwatch) {
  const Outcome &outcome = audit.outcome;
  Summary summary;
  summary.toolchain = sandbox.toolchain().name();
  summary.seconds = stopwatch.seconds();
  summary.cpuSeconds = stopwatch.cpuSeconds();
  summary.tallies[""].add(outcome);
  CaseResult &result = summary.results.emplace().emplace_back(CaseResult{
      file, 1, outcome.verdict, outcome.reason, outcome.oracles, {}, ""});
  bool fails = options.strict && outcome.verdict == Verdict::Inconclusive;
  for (const Finding &finding : outcome.findings) {
    Entry entry{.finding = finding, .count = 1, .file = audit.replay.file};
    fails |= entry.failsGate(options.failOn == "new");
    result.findings.push_back(finding.id);
    summary.findings.insert({finding.id, entry});
  }
  if (options.json)
    printJson(llvm::outs(), summary);
  if (!options.failOn.empty() && !outcome.executed.compared)
    return broken("no stage was checked, so --fail-on has nothing to judge");
  return fails ? ExitFinding : ExitDone;
}

/// One line for the stages in a row that have one reason.
void printGaps(llvm::raw_ostream &out, const Audit &audit,
               ArrayRef<Dump> dumps) {
  for (ArrayRef<stages::Gap> rest = audit.gaps; !rest.empty();) {
    const stages::Gap &first = rest.front();
    const Dump &dump = dumps[first.dump];
    llvm::SetVector<StringRef> passes;
    while (!rest.empty() && rest.front().reason == first.reason)
      passes.insert(dumps[rest.consume_front().dump].pass.name);
    out << printable(llvm::formatv("{0}:{1}: not checked: {2} {3}: {4}",
                                   dump.file, dump.line,
                                   dump.isBeforePass ? "before" : "after",
                                   llvm::join(passes, ", "), first.reason)
                         .str())
        << '\n';
  }
}

} // namespace

Status checkDumpCommand(const Options &options) {
  Stopwatch stopwatch;
  if (Error error = options.pipelineChoice().takeError())
    return error;
  auto dumps = stages::readDumps(options.dump);
  if (!dumps)
    return dumps.takeError();
  Options own = options;
  own.drivers = {"none"};
  auto sandbox = own.createSandbox();
  if (!sandbox)
    return sandbox.takeError();
  Case source{.file = options.dump};
  if (!options.paths.empty())
    if (Error error =
            loadProgram(options.paths.front(), **sandbox).moveInto(source))
      return error;
  llvm::Expected<Audit> audit =
      auditApart(options, **sandbox, source, *dumps, /*mustRead=*/false);
  if (!audit)
    return audit.takeError();

  if (audit->outcome.findings.empty() && !audit->replay.program.empty())
    recoverByReplay(**sandbox, *audit, (*dumps)[audit->guiltyDump]);

  llvm::raw_ostream &out = options.json ? llvm::errs() : llvm::outs();
  if (const Dump &first = dumps->front();
      source.program.empty() && !first.isBeforePass)
    out << printable(
               llvm::formatv(
                   "{0}:{1}: note: {2} is not checked, since the log lacks "
                   "what "
                   "it was given; name the compiler's input after the log",
                   first.file, first.line, first.pass.name)
                   .str())
        << '\n';
  printGaps(out, *audit, *dumps);
  if (audit->outcome.findings.empty()) {
    if (audit->gaps.empty() && !audit->outcome.reason.empty())
      out << printable(options.dump + ": " + audit->outcome.reason) << '\n';
    out << printable(
               llvm::formatv("{0}: {1}: {2} of {3} stages keep the results",
                             options.dump, nameOf(audit->outcome.verdict),
                             audit->compared,
                             llvm::count_if(*dumps,
                                            [](const Dump &dump) {
                                              return !dump.isBeforePass;
                                            }))
                   .str())
        << '\n';
  } else {
    if (Error error = blameByReplay(options, **sandbox, *audit))
      return error;
    Finding &finding = audit->outcome.findings.front();
    finding.line = (*dumps)[audit->guiltyDump].line;
    finding.column = 1;
    if (!options.json)
      printFinding(out, finding.id,
                   {.finding = finding, .file = audit->replay.file}, "");
  }
  return conclude(options, **sandbox, *audit, options.dump, stopwatch);
}

Status compareCommand(const Options &options) {
  Stopwatch stopwatch;
  if (Error error = options.pipelineChoice().takeError())
    return error;
  Options own = options;
  own.drivers = {"none"};
  auto sandbox = own.createSandbox();
  if (!sandbox)
    return sandbox.takeError();
  Case before, after;
  if (Error error = loadProgram(options.paths[0], **sandbox).moveInto(before))
    return error;
  if (Error error = loadProgram(options.paths[1], **sandbox).moveInto(after))
    return error;
  // Whoever lowers to SPIR-V accepts what that conversion may do.
  auto hasSpirv = [](const Case &some) {
    return StringRef(some.program).contains("spirv.Return");
  };
  Dump dump{.file = after.file,
            .pass = {.name = hasSpirv(after) && !hasSpirv(before)
                                 ? "convert-gpu-to-spirv"
                                 : stage::unknown.str()},
            .isWhole = true,
            .program = after.program};
  llvm::Expected<Audit> audit =
      auditApart(options, **sandbox, before, dump, /*mustRead=*/true);
  if (!audit)
    return audit.takeError();

  Outcome &outcome = audit->outcome;
  std::string text = outcome.verdict == Verdict::Ok
                         ? "ok: it refines " + before.file
                     : outcome.findings.empty()
                         ? "inconclusive: " + outcome.reason
                         : "wrong-result: it does not refine " + before.file;
  std::vector<Evidence> lines;
  for (Finding &finding : outcome.findings) {
    finding.pass = stage::unknown;
    finding.id = identify(finding);
    lines = finding.evidence;
    lines.insert(lines.begin(), {"what", finding.summary});
  }
  if (!options.json) {
    llvm::outs() << printable(after.file + ": " + text) << '\n';
    for (const auto &[label, line] : lines)
      llvm::outs() << llvm::formatv("  {0,-11} {1}\n", label, printable(line));
  }
  return conclude(options, **sandbox, *audit, after.file, stopwatch);
}

} // namespace phifuzz::cli
