#include "core/Pipeline.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::ElementsAre;

namespace {

std::string reformatted(llvm::StringRef text) {
  auto steps = llvm::expectedToOptional(parsePipeline(text));
  return steps ? formatPipeline(*steps) : "error";
}

TEST(Pipeline, EachStepKnowsItsAnchorsAndOptions) {
  Pipeline steps = llvm::cantFail(parsePipeline(
      R"x(builtin.module(a{x=1,2  y="p q" z={k(l,m)}}, gpu.module(gpu.func(b), c)))x"));
  EXPECT_THAT(
      steps,
      ElementsAre(PassStep{{}, "a", {"x=1,2", R"(y="p q")", "z={k(l,m)}"}},
                  PassStep{{"gpu.module", "gpu.func"}, "b", {}},
                  PassStep{{"gpu.module"}, "c", {}}));
}

TEST(Pipeline, FormattingUndoesParsing) {
  for (const char *text :
       {"builtin.module()", "builtin.module(a,f(b,g(c),d),h(e{x=1 y}))",
        "builtin.module(builtin.module(a),b)"})
    EXPECT_EQ(reformatted(text), text);
}

TEST(Pipeline, TheOuterModuleMayBeLeftOut) {
  EXPECT_EQ(reformatted(" a , func.func( b ) "),
            "builtin.module(a,func.func(b))");
  EXPECT_EQ(reformatted(""), "builtin.module()");
}

TEST(Pipeline, ABracketInAnOptionDoesNotCloseTheOuterModule) {
  EXPECT_EQ(reformatted("builtin.module(a{x=))},b)"),
            "builtin.module(a{x=))},b)");
  EXPECT_EQ(reformatted("builtin.module(a),b"),
            "builtin.module(builtin.module(a),b)");
}

TEST(Pipeline, BadSyntaxIsAnError) {
  for (const char *text :
       {"a(b", "a)", "(a)", "a{x", "{x}", "a{x}b", "builtin.module(a)b", "a}"})
    EXPECT_EQ(reformatted(text), "error") << text;
}

} // namespace
