#pragma once

// For the tables of semantics only. Others include Semantics.h.

#include "oracles/spirv/Semantics.h"

/// The name and the code of a row, so that the two cannot disagree.
#define CORE(name) "spirv." #name, static_cast<uint32_t>(spv::Op::Op##name)
#define GLSL(name) "spirv.GL." #name, Semantics::glslBase + GLSLstd450##name
#define BINARY_ONLY(name) "", static_cast<uint32_t>(spv::Op::Op##name)

namespace phifuzz::spirv {

using llvm::ArrayRef;
using machine::Type;

ArrayRef<Semantics> integerRows();
ArrayRef<Semantics> floatRows();
ArrayRef<Semantics> compositeRows();
ArrayRef<Semantics> memoryRows();
ArrayRef<Semantics> groupRows();
#define INSTRUCTIONS(Name) ArrayRef<Semantics> instructionsOf##Name();
#include "targets/Targets.def"

/// The invocations for which an atomic or a barrier orders memory.
machine::Scope memoryScopeOf(uint32_t scope);

/// The machine's `op` on each lane.
template <Op op>
Lanes lanewise(const Site &site) {
  return site.mapLanes([&](ArrayRef<Reg> x) {
    return site.emit(op, x, site.decorations.flags);
  });
}

/// `compute` on each lane.
template <Reg (*compute)(const Site &, ArrayRef<Reg>)>
Lanes eachLane(const Site &site) {
  return site.mapLanes([&](ArrayRef<Reg> x) { return compute(site, x); });
}

template <Op op>
Lanes conversion(const Site &site) {
  return site.mapLanes([&](ArrayRef<Reg> x) {
    return site.convert(op, x[0], site.result.scalar);
  });
}

} // namespace phifuzz::spirv
