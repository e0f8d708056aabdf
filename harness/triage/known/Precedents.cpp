#include "harness/triage/known/Precedents.h"

#include "core/Errors.h"
#include "harness/compile/external/Tool.h"
#include "harness/triage/Identity.h"
#include "harness/triage/known/Derive.h"

#include "llvm/Support/MemoryBuffer.h"

using llvm::Error;

namespace phifuzz {

static constexpr const char *stockMlirOpt = PHIFUZZ_LLVM_TOOLS "/mlir-opt";

/// Gives a plugin to the flags whose entry points it has.
static Error addPlugin(const std::string &path, ToolchainOptions &options) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return badInput(path + ": " + file.getError().message());
  bool hasDialects = (*file)->getBuffer().contains("mlirGetDialectPluginInfo");
  if (hasDialects)
    options.dialectPlugins.push_back(path);
  if (!hasDialects || (*file)->getBuffer().contains("mlirGetPassPluginInfo"))
    options.passPlugins.push_back(path);
  return Error::success();
}

llvm::Expected<std::shared_ptr<Precedents>>
Precedents::create(Sandbox &tested, std::vector<std::string> knownFolders,
                   const BaselineCompiler &baseline) {
  std::shared_ptr<Precedents> self(
      new Precedents(tested, std::move(knownFolders)));
  if (!baseline.isGiven())
    return self;
  if (!baseline.ireeCompile.empty()) {
    ToolchainOptions older = tested.options;
    older.ireeCompile = baseline.ireeCompile;
    // Its runtime is part of it, and needs the same devices.
    std::vector<std::string> devices;
    for (const auto &driver : tested.drivers())
      devices.push_back(driver->deviceName().str());
    if (devices.empty())
      devices = {"none"};
    if (Error error =
            Sandbox::create(older, devices).moveInto(self->baselineTool))
      return error;
    self->baselines.push_back(self->baselineTool.get());
    return self;
  }
  ToolchainOptions tool{.mlirOpt = baseline.mlirOpt,
                        .timeout = tested.options.timeout,
                        .limits = tested.options.limits};
  if (tool.mlirOpt.empty()) {
    tool.mlirOpt = tested.options.mlirOpt;
    tool.mlirTranslate = tested.options.mlirTranslate;
  } else if (external::translatorBeside(tool.mlirOpt).empty()) {
    tool.mlirTranslate = tested.options.mlirTranslate;
  }
  if (tool.mlirOpt.empty() || tool.mlirOpt == "linked") {
    self->baselines.push_back(&self->stock());
    if (baseline.plugins.empty())
      return self;
    // Two builds of a plugin in one process would call each other's code.
    tool.mlirOpt = stockMlirOpt;
    tool.mlirTranslate.clear();
  }
  for (const std::string &plugin : baseline.plugins)
    if (Error error = addPlugin(plugin, tool))
      return error;
  if (Error error =
          Sandbox::create(tool, {"none"}).moveInto(self->baselineTool))
    return error;
  self->baselines.push_back(self->baselineTool.get());
  return self;
}

Sandbox &Precedents::stock() {
  if (tested.options.isStock())
    return tested;
  if (!ownStock)
    ownStock = llvm::cantFail(Sandbox::create(
        {.timeout = tested.options.timeout, .limits = tested.options.limits},
        {"none"}));
  return *ownStock;
}

Sandbox *Precedents::stockTool() {
  if (!ownStockTool)
    ownStockTool = llvm::expectedToOptional(
                       Sandbox::create({.mlirOpt = stockMlirOpt,
                                        .timeout = tested.options.timeout,
                                        .limits = tested.options.limits},
                                       {"none"}))
                       .value_or(nullptr);
  return ownStockTool->get();
}

void Precedents::rest() {
  for (Sandbox *sandbox : {&tested, ownStock.get(), baselineTool.get(),
                           ownStockTool ? ownStockTool->get() : nullptr})
    if (sandbox)
      sandbox->rest();
}

/// Finds out whose bug a user's file has, and an antidote if it states none. It
/// vouches only for the kind that it records, whatever else it shows by now.
void Precedents::study(KnownBug &bug) {
  bool derives = bug.antidotes.empty();
  if (!derives && tested.options.isStock())
    return;
  // No stock build stands beside a whole compiler, so its history must do.
  if (!derives && tested.options.isWhole()) {
    std::optional<unsigned> fixed = bug.cases.front().history.fixed;
    if (fixed && tested.toolchain().release() >= *fixed)
      bug.antidotes.clear();
    return;
  }
  auto studyOn = [&](Sandbox &sandbox) {
    bool shows = false;
    for (const Case &testCase : bug.cases) {
      sandbox.rest();
      Outcome outcome =
          llvm::expectedToOptional(sandbox.examine(testCase, Effort::full()))
              .value_or(Outcome());
      for (const Finding &finding : outcome.findings) {
        if (!derives) {
          shows |= llvm::any_of(bug.antidotes, [&](const Antidote &antidote) {
            return antidote.covers(finding);
          });
          continue;
        }
        const std::string &kind = testCase.history.finds;
        if (!kind.empty() && kind != nameOf(finding.kind))
          continue;
        shows = true;
        bug.antidotes.push_back(llvm::cantFail(
            Antidote::parse(deriveAntidote(sandbox, testCase, finding))));
        if (bug.id.empty() && findBug(identify(finding)))
          bug.id = idOfText(bug.name);
        else if (bug.id.empty())
          bug.id = identify(finding);
      }
    }
    return shows;
  };
  bug.isOfStock = studyOn(stock());
  if (derives && !bug.isOfStock && !tested.options.isStock())
    studyOn(tested);
}

Error Precedents::loadBugs() {
  if (unread.empty())
    return Error::success();
  if (Error error = readKnownBugs(unread).moveInto(bugs))
    return error;
  unread.clear();
  for (KnownBug &bug : bugs)
    if (!bug.isOfStock)
      study(bug);
  return Error::success();
}

const KnownBug *Precedents::findBug(llvm::StringRef id) const {
  auto found = std::ranges::find(bugs, id, &KnownBug::id);
  return found == bugs.end() ? nullptr : &*found;
}

} // namespace phifuzz
