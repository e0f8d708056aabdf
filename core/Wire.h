#pragma once

#include "core/Finding.h"
#include "runner/base/Codec.h"

/// Messages between a process and its forks. Both ends are one build, so this
/// is no stored format.
namespace phifuzz::wire {

template <typename T>
std::string encode(const T &value) {
  std::vector<uint8_t> bytes = serialize(value);
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}

template <typename T>
T decode(llvm::StringRef message) {
  T value{};
  Reader reader({message.bytes_begin(), message.size()});
  reader(value);
  return value;
}

void fields(auto &visit, Literals &x) { visit(x.values, x.isList, x.line); }
void fields(auto &visit, Inputs &x) {
  visit(x.entry, x.grid, x.args, x.shapes, x.specs);
}
void fields(auto &visit, History &x) {
  visit(x.finds, x.releases, x.fixed, x.driver, x.id, x.antidotes);
}
void fields(auto &visit, Veto &x) { visit(x.pattern, x.selector); }
void fields(auto &visit, Treatment &x) { visit(x.guardedProgram, x.vetoes); }
void fields(auto &visit, PassRecord &x) {
  visit(x.name, x.effect, x.isCompared);
}
void fields(auto &visit, Meanings &x) {
  visit(x.semantics, x.referencePipeline);
}
void fields(auto &visit, Case &x) {
  visit(x.file, x.line, x.program, x.pipeline, x.allowUnregistered, x.inputs,
        x.expectedBuffers, x.expectedResults, x.invalid, x.history, x.treatment,
        x.meanings);
}
void fields(auto &visit, Evidence &x) { visit(x.label, x.text); }
void fields(auto &visit, Finding &x) {
  visit(x.kind, x.inDriver, x.pass, x.pattern, x.op, x.cause, x.summary,
        x.evidence, x.line, x.column, x.inputs, x.flaky, x.symptom,
        x.wrongOutputs, x.passes, x.onGuardedHeap, x.id, x.known, x.listedAs);
}
void fields(auto &visit, Executed &x) {
  visit(x.reference, x.spirv, x.compared, x.drivers);
}
void fields(auto &visit, Outcome &x) {
  visit(x.verdict, x.reason, x.pass, x.op, x.findings, x.oracles, x.executed,
        x.passes, x.slowPass);
}

} // namespace phifuzz::wire
