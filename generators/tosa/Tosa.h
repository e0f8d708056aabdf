#pragma once

#include "generators/shaped/Statements.h"

#include "generators/Generator.h"

namespace phifuzz::gen::tosa {

/// Graphs of tosa ops, through the dialect's folds and its lowerings.
Case generate(Choices &choices, const GeneratorOptions &options);

const shaped::Statements &allStatements();
/// Its parts, one to a file.
shaped::Statements elementwiseStatements();
shaped::Statements layoutStatements();
shaped::Statements windowStatements();

/// Writes `tosa.NAME` with one result, whose type may be looser or more exact
/// than its operands'.
shaped::Item apply(shaped::Program &p, llvm::StringRef name,
                   llvm::ArrayRef<shaped::Item> operands, shaped::Shaped result,
                   llvm::StringRef attributes = "");
/// The same with `!tosa.shape` operands after the first.
shaped::Item applyWithShapes(shaped::Program &p, llvm::StringRef name,
                             llvm::ArrayRef<shaped::Item> operands,
                             llvm::ArrayRef<shaped::Shape> shapes,
                             shaped::Shaped result,
                             llvm::StringRef attributes = "");
/// A tensor of one element: a zero point, a shift or a padding.
shaped::Item one(shaped::Program &p, shaped::Element element, int64_t number);
/// A zero point, which only i8 may have other than 0.
shaped::Item zeroPoint(shaped::Program &p, shaped::Element element);
/// `nan_mode = ...`, or nothing.
llvm::StringRef drawNanMode(shaped::Program &p);

} // namespace phifuzz::gen::tosa
