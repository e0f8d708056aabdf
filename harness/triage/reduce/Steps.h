#pragma once

#include "harness/triage/reduce/Draft.h"

/// Each step lists the edits that it could make to a draft, the most promising
/// first. An edit need not leave the program valid: the predicate sees to that.
namespace phifuzz::reducer {

// Around the program.
void dropPasses(Draft &draft, Edits &edits);
void unwrapPasses(Draft &draft, Edits &edits);
void dropPassOptions(Draft &draft, Edits &edits);
void shrinkLaunch(Draft &draft, Edits &edits);
void zeroInputs(Draft &draft, Edits &edits);
void simplifyInputs(Draft &draft, Edits &edits);
void shrinkTarget(Draft &draft, Edits &edits);

// Ops and values.
void deleteRoots(Draft &draft, Edits &edits);
void deleteOps(Draft &draft, Edits &edits);
/// For a program whose `invalid` line is all that makes it a finding: deletes
/// only what has nothing to do with the ops that the line names.
void deleteBystanders(Draft &draft, Edits &edits);
void storeIntermediate(Draft &draft, Edits &edits);
void forwardFirstOperands(Draft &draft, Edits &edits);
void forwardOperands(Draft &draft, Edits &edits);
void replaceByEarlierValue(Draft &draft, Edits &edits);
void replaceByConstant(Draft &draft, Edits &edits);
void replaceByLoad(Draft &draft, Edits &edits);
void simplifyConstants(Draft &draft, Edits &edits);
void dropOperands(Draft &draft, Edits &edits);
void dropAttributes(Draft &draft, Edits &edits);

// Regions and blocks.
void inlineRegions(Draft &draft, Edits &edits);
void dropRegions(Draft &draft, Edits &edits);
void dropCarriedValues(Draft &draft, Edits &edits);
void simplifyBranches(Draft &draft, Edits &edits);
void removeBlocks(Draft &draft, Edits &edits);
void dropBlockArguments(Draft &draft, Edits &edits);

// Types and scripts.
/// Gives all dimensions of one extent a smaller one.
void shrinkExtents(Draft &draft, Edits &edits);
void simplifyElements(Draft &draft, Edits &edits);
/// Whether `simplifyElements` leaves that type alone.
bool isPlainElement(mlir::Type type);
void replaceByArgument(Draft &draft, Edits &edits);
void unwrapSequences(Draft &draft, Edits &edits);

// Functions.
void inlineCalls(Draft &draft, Edits &edits);
void dropFunctionResults(Draft &draft, Edits &edits);
void returnIntermediate(Draft &draft, Edits &edits);
void dropFunctionArguments(Draft &draft, Edits &edits);

} // namespace phifuzz::reducer
