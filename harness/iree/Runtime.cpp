#include "harness/iree/Runtime.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/compile/external/Launcher.h"
#include "harness/whole/Npy.h"
#include "oracles/refinement/Difference.h"
#include "oracles/refinement/Judge.h"
#include "runner/client/Connection.h"
#include "runner/job/Needs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::StringRef;

namespace phifuzz::iree {
namespace {

using external::ProcessResult;
using refinement::Array;
using refinement::Port;

/// What every device of Vulkan 1.4 allows a workgroup.
constexpr uint64_t mostInvocations = 256, mostSharedBytes = 16384;

/// `2x3xi8`.
std::string typeOf(const Array &array) {
  std::string text;
  for (int64_t extent : array.shape)
    text += std::to_string(extent) + 'x';
  return text +
         (array.type == machine::Type::bfloat() ? "bf"
          : array.type.isFloat()                ? "f"
                                                : "i") +
         std::to_string(array.type.width);
}

/// A value as a flag takes it.
std::string literalOf(const Port &port, Array array) {
  std::string type = typeOf(array);
  if (array.type.width == 1)
    array.type = machine::Type::integer(8);
  std::string values = refinement::formatArray(array, /*asList=*/false);
  std::erase(values, ' ');
  return port.inMemory() ? type + '=' + values : values;
}

std::vector<std::string> environmentOf(const Device &device) {
  std::vector<std::string> settings;
  if (device.driver)
    for (const std::string &setting :
         device.driver->endpoint()->command.environment)
      if (!getenv(StringRef(setting).split('=').first.str().c_str()))
        settings.push_back(setting);
  return settings;
}

bool canRun(const Binary &binary, const job::Device &device) {
  job::Needs needs = job::findNeeds(binary.words);
  needs.otherResources = false;
  // A shader is compiled for one size of subgroup, which is not the driver's.
  return !needs.usesSubgroups && needs.workgroupMemory <= mostSharedBytes &&
         job::whyUnsupported(needs, device).empty() &&
         llvm::all_of(needs.entries, [](const auto &entry) {
           return entry.second.invocations() <= mostInvocations;
         });
}

/// The runtime says `file:line: CODE; what; while what`.
Comparison describeFailure(const ProcessResult &result) {
  if (result.end == ProcessResult::TimedOut)
    return {Comparison::Hung, "it does not finish"};
  if (result.end == ProcessResult::Died)
    return {Comparison::Crashed, "it dies of a signal"};
  static const llvm::Regex status("([A-Z_]{7,}); ([^;\n]*)");
  llvm::SmallVector<StringRef> parts;
  if (!status.match(result.errors, &parts))
    return refinement::unknown(
        StringRef(result.errors).split('\n').first.str());
  bool isDeclined = llvm::is_contained(
      {"UNAVAILABLE", "INCOMPATIBLE", "NOT_FOUND", "UNIMPLEMENTED"}, parts[1]);
  return {isDeclined ? Comparison::Unknown : Comparison::Crashed,
          parts[0].str()};
}

/// A module whose function `all` makes the calls of others in turn.
std::string writeCaller(ArrayRef<Work> batch) {
  constexpr StringRef view = "!hal.buffer_view";
  auto repeated = [&](size_t count) {
    return llvm::join(std::vector<StringRef>(count, view), ", ");
  };
  std::set<std::string> imports;
  std::vector<std::string> parameters, results;
  std::string body;
  for (const Work &work : batch)
    for (const whole::Call &call : work.source.calls) {
      std::string callee = "@" + work.module + "." + call.function();
      std::string type = "(" + repeated(call.inputs.arguments.size()) +
                         ") -> (" + repeated(call.expected.results.size()) +
                         ")";
      imports.insert("util.func private " + callee + type + "\n");
      std::vector<std::string> given, taken;
      for (size_t i = 0; i < call.inputs.arguments.size(); ++i)
        parameters.push_back(
            given.emplace_back("%a" + std::to_string(parameters.size())) +
            ": " + view.str());
      for (size_t i = 0; i < call.expected.results.size(); ++i)
        results.push_back(
            taken.emplace_back("%r" + std::to_string(results.size())));
      body += llvm::join(taken, ", ") + " = util.call " + callee + "(" +
              llvm::join(given, ", ") + ") : " + type + "\n";
    }
  return "module @caller {\n" + llvm::join(imports, "") +
         "util.func public @all(" + llvm::join(parameters, ", ") + ") -> (" +
         repeated(results.size()) + ") {\n" + body + "util.return " +
         llvm::join(results, ", ") + " : " + repeated(results.size()) + "\n}}";
}

} // namespace

llvm::Expected<std::unique_ptr<Runtime>>
Runtime::find(Compiler &compiler, std::chrono::milliseconds timeout) {
  std::unique_ptr<Runtime> self(new Runtime(compiler, timeout));
  llvm::SmallString<128> real;
  std::ignore = llvm::sys::fs::real_path(compiler.program, real);
  // The last is where pip puts it, from the compiler's own program.
  for (auto [file, way] :
       {std::pair<StringRef, StringRef>(compiler.launcher, ""),
        {real, ""},
        {real, "/../../_runtime_libs"}}) {
    std::string folder = llvm::sys::path::parent_path(file).str();
    std::string path = folder + way.str() + "/iree-run-module";
    if (llvm::sys::fs::can_execute(path)) {
      self->program = external::programBehind(path, timeout);
      return self;
    }
  }
  return badInput("there is no iree-run-module beside " + compiler.launcher +
                  "; with pip, it comes in iree-base-runtime");
}

void Runtime::addDevices(const Drivers &drivers) {
  for (const auto &driver : drivers) {
    if (!driver->endpoint())
      continue;
    Device device = {driver->name().str(), "", driver.get()};
    std::vector<std::string> command = environmentOf(device);
    command.insert(command.begin(), "/usr/bin/env");
    llvm::append_values(command, program, "--list_devices=vulkan");
    std::string listed =
        llvm::expectedToOptional(external::askProcess(command, timeout))
            .value_or(ProcessResult())
            .output;
    for (StringRef uri : llvm::split(listed, '\n'))
      if (StringRef(llvm::join(llvm::split(uri, '-'), ""))
              .ends_with(driver->endpoint()->device.uuid))
        device.uri = uri;
    if (!device.uri.empty())
      devices.push_back(std::move(device));
  }
}

std::vector<const Device *> Runtime::devicesFor(const Order &order,
                                                const Build &build) const {
  StringRef kind = order.flag("iree-hal-target-device");
  if (kind.empty())
    kind = order.flag("iree-hal-target-backends");
  std::vector<const Device *> fitting;
  for (const Device &device : devices)
    if (device.driver
            ? kind.starts_with("vulkan") &&
                  llvm::all_of(build.binaries,
                               [&](const Binary &binary) {
                                 return canRun(
                                     binary, device.driver->endpoint()->device);
                               })
            : llvm::is_contained({"local", "llvm-cpu", "vmvx"}, kind))
      fitting.push_back(&device);
  return fitting;
}

llvm::Expected<Runtime::Answer>
Runtime::invoke(std::vector<std::string> arguments,
                ArrayRef<const whole::Call *> calls, const Device &device,
                const Folder &parent) const {
  auto folder = Folder::create(&parent);
  if (!folder)
    return folder.takeError();
  std::vector<std::string> command = environmentOf(device), outputs;
  command.insert(command.begin(), "/usr/bin/env");
  llvm::append_values(command, program, "--device=" + device.uri);
  llvm::append_range(command, arguments);
  for (const whole::Call *call : calls) {
    for (auto [port, array] : llvm::zip(call->subject->signature().arguments,
                                        call->inputs.arguments)) {
      std::string file = *folder / (llvm::Twine(command.size()) + ".bin");
      if (Error error = writeFile(file, npy::bytesOf(array)))
        return error;
      command.push_back("--input=" + (port.inMemory()
                                          ? typeOf(array) + "=@" + file
                                          : literalOf(port, array)));
    }
    // Bare bytes are for what NumPy has no type for. They tell no shape.
    for (const Array &result : call->expected.results) {
      outputs.push_back(
          *folder /
          (llvm::Twine(command.size()) +
           (npy::descriptorOf(result.type).empty() ? ".bin" : ".npy")));
      command.push_back("--output=@" + outputs.back());
    }
  }
  auto result = external::runProcess(command, "", timeout);
  if (!result)
    return result.takeError();
  if (result->end != ProcessResult::Exited || result->exitCode != 0)
    return Answer{describeFailure(*result)};

  Answer answer;
  ArrayRef<std::string> files = outputs;
  for (const whole::Call *call : calls) {
    refinement::Run &run = answer.runs.emplace_back();
    for (const Array &expected : call->expected.results) {
      const std::string &file = files.consume_front();
      llvm::Expected<std::string> bytes = readFile(file);
      llvm::Expected<Array> array =
          !bytes                   ? bytes.takeError()
          : file.ends_with(".npy") ? npy::read(*bytes, expected.type)
                                   : llvm::Expected<Array>(Array{
                                         expected.type, expected.shape,
                                         npy::valuesOf(*bytes, expected.type)});
      // A flag may have it narrow the types of a signature.
      if (!array)
        return Answer{refinement::unknown("a result cannot be read: " +
                                          toString(array.takeError()))};
      run.results.push_back(std::move(*array));
    }
  }
  return answer;
}

llvm::Expected<Comparison> Runtime::compare(const Build &build,
                                            const whole::Source &source,
                                            const whole::Call &call,
                                            const Device &device) const {
  auto answer =
      invoke({"--module=" + build.module(), "--function=" + call.function()},
             &call, device, build.folder);
  if (!answer)
    return answer.takeError();
  return answer->runs.empty()
             ? answer->failure
             : source.judge(call, answer->runs.front(), device.name);
}

std::vector<bool> Runtime::clear(ArrayRef<Work> batch, const Device &device,
                                 const Folder &scratch) const {
  std::vector<bool> areRight(batch.size());
  if (batch.empty())
    return areRight;
  std::vector<std::string> arguments;
  std::vector<const whole::Call *> calls;
  for (const Work &work : batch) {
    arguments.push_back("--module=" + work.build.module());
    llvm::append_range(calls, llvm::make_pointer_range(work.source.calls));
  }
  std::string caller = batch.front().build.folder / "caller.vmfb";
  llvm::append_values(arguments, "--module=" + caller, "--function=all");
  // Whatever goes wrong here goes wrong again for the case that causes it.
  llvm::consumeError(compiler
                         .run({writeCaller(batch)},
                              {"--compile-from=hal", "-o", caller}, timeout)
                         .takeError());
  auto answer =
      llvm::expectedToOptional(invoke(arguments, calls, device, scratch));
  if (answer && !answer->runs.empty()) {
    ArrayRef<refinement::Run> runs = answer->runs;
    for (auto [i, work] : llvm::enumerate(batch)) {
      Comparison total;
      for (const whole::Call &call : work.source.calls)
        if (Comparison own = work.source.judge(call, runs.consume_front(), "");
            total.status != Comparison::Differs)
          refinement::accumulate(total, std::move(own));
      areRight[i] = total.status == Comparison::Agrees;
    }
  } else if (size_t half = batch.size() / 2; half > 1) {
    areRight = clear(batch.take_front(half), device, scratch);
    llvm::append_range(areRight,
                       clear(batch.drop_front(half), device, scratch));
  }
  return areRight;
}

std::string Runtime::commandFor(const whole::Call &call, const Device &device) {
  std::string command;
  for (StringRef setting : environmentOf(device))
    if (setting.starts_with("VK_"))
      command += "env " + quoteForShell(setting) + ' ';
  command += "iree-run-module --module=\"$module\" --device=" +
             quoteForShell(StringRef(device.uri).split(':').first) +
             " --function=" + quoteForShell(call.function());
  const refinement::Signature &signature = call.subject->signature();
  for (auto [port, array] :
       llvm::zip(signature.arguments, call.inputs.arguments))
    command += " --input=" + literalOf(port, array);
  for (auto [port, array] :
       llvm::zip(signature.results, call.expected.results)) {
    bool isKnown = llvm::all_of(array.values, [](const machine::Value &value) {
      return value.state <= machine::State::Inexact;
    });
    Array exact = array;
    for (machine::Value &value : exact.values)
      value = machine::Value::of(value.bits);
    command += " --expected_output=" +
               (isKnown ? literalOf(port, exact) : "'(ignored)'");
  }
  return command;
}

} // namespace phifuzz::iree
