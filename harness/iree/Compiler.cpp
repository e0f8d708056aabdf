#include "harness/iree/Compiler.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "core/Release.h"
#include "harness/compile/external/Launcher.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <cstring>

using llvm::StringRef;

namespace phifuzz::iree {

/// A build from source states no version. It counts as newer than any release.
constexpr StringRef newest = "999.0";

StringRef Order::flag(StringRef name) const {
  for (StringRef each : llvm::reverse(flags))
    if (auto [key, value] = each.ltrim('-').split('='); key == name)
      return value;
  return {};
}

StringRef Build::complaint() const {
  StringRef errors = process.errors;
  if (errors.contains("error: "))
    return errors.split("error: ").second.split('\n').first;
  // A heading is that of the pass's IR.
  errors = errors.ltrim();
  return errors.starts_with("//") ? "it gives no diagnostic"
                                  : errors.split('\n').first;
}

llvm::Expected<std::unique_ptr<Compiler>>
Compiler::find(const ToolchainOptions &options) {
  auto path = llvm::sys::findProgramByName(options.ireeCompile);
  if (!path || !llvm::sys::fs::can_execute(*path))
    return badInput("there is no program '" + options.ireeCompile +
                    "'; 'scripts/install-packages iree' installs IREE");
  auto self = std::make_unique<Compiler>();
  self->launcher = *path;
  self->program = external::programBehind(*path, options.timeout);
  auto said =
      external::askProcess({self->program, "--version"}, options.timeout);
  if (!said)
    return said.takeError();
  auto help =
      external::askProcess({self->program, "--help-hidden"}, options.timeout);
  if (!help)
    return help.takeError();
  self->help = std::move(help->output);
  if (!self->hasFlag("dump-compilation-phases-to"))
    return badInput(*path + " is no iree-compile: its --help lacks "
                            "--dump-compilation-phases-to");
  self->version = StringRef(said->output)
                      .split("IREE compiler version ")
                      .second.take_until(llvm::isSpace);
  StringRef version = self->version;
  self->release =
      parseRelease(version.take_front(version.find('.', version.find('.') + 1)))
          .value_or(*parseRelease(newest));

  // A misspelt flag would only have each case refused.
  std::vector<std::string> trial = {self->program, "--compile-to=input", "-"};
  llvm::append_range(trial, options.compilerFlags);
  auto tried = external::askProcess(trial, options.timeout);
  if (!tried)
    return tried.takeError();
  if (tried->exitCode != 0)
    return badInput("--compiler-flag: " +
                    StringRef(tried->errors).split('\n').first);
  return self;
}

bool Compiler::hasFlag(StringRef name) const {
  return llvm::any_of(StringRef(" ="), [&](char after) {
    return StringRef(help).contains(("  --" + name + llvm::Twine(after)).str());
  });
}

bool Compiler::takes(const std::vector<std::string> &flags,
                     std::chrono::milliseconds timeout) {
  auto [answer, isNew] = takenFlags.try_emplace(flags);
  if (!isNew)
    return answer->second;
  auto result = llvm::expectedToOptional(
      run({"func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {\n"
           "%b = arith.addf %a, %a : tensor<4xf32>\n"
           "return %b : tensor<4xf32> }",
           flags},
          {"-o", "/dev/null"}, timeout));
  return answer->second = result &&
                          result->end == external::ProcessResult::Exited &&
                          result->exitCode == 0;
}

llvm::Expected<external::ProcessResult>
Compiler::run(const Order &order, llvm::ArrayRef<std::string> more,
              std::chrono::milliseconds timeout) {
  std::vector<std::string> command = {program, "-", "--mlir-disable-threading",
                                      "--mlir-print-op-generic"};
  llvm::append_range(command, order.flags);
  llvm::append_range(command, more);
  return external::runProcess(command, order.program, timeout, "", &server);
}

llvm::Expected<Build> Compiler::build(const Order &order, const Folder &parent,
                                      std::chrono::milliseconds timeout) {
  auto folder = Folder::create(&parent);
  if (!folder)
    return folder.takeError();
  Build build{std::move(*folder)};
  if (llvm::Error error =
          run(order,
              {"-o", build.module(), "--mlir-print-ir-after-failure",
               "--dump-compilation-phases-to=" + build.folder / "phases",
               "--iree-hal-dump-executable-binaries-to=" +
                   build.folder / "binaries"},
              timeout)
              .moveInto(build.process))
    return error;

  // `module.10.executable-targets.mlir`.
  std::map<unsigned, Build::Phase> byNumber;
  for (const std::string &file : build.folder.list("phases")) {
    auto [front, name] = llvm::sys::path::stem(file).rsplit('.');
    if (unsigned number = 0; !front.rsplit('.').second.getAsInteger(10, number))
      byNumber[number] = {name.str(), file};
  }
  llvm::append_range(build.phases, llvm::make_second_range(byNumber));
  for (const std::string &file : build.folder.list("binaries")) {
    if (!file.ends_with(".spv"))
      continue;
    llvm::Expected<std::string> bytes = readFile(file);
    if (!bytes)
      return broken(toString(bytes.takeError()));
    std::vector<uint32_t> &words = build.binaries.emplace_back().words;
    words.resize(bytes->size() / 4);
    std::memcpy(words.data(), bytes->data(), 4 * words.size());
  }
  return build;
}

} // namespace phifuzz::iree
