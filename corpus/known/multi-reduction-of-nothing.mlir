// A `multi_reduction` over no dimension is its source, but for two dimensions and more
// canonicalization combines that with the accumulator.
// Area: other
// Origin: hand
// Confirmed: The output adds the accumulator, and for a vector of one dimension it does not.
// Upstream: https://github.com/llvm/llvm-project/pull/188983
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * on vector.multi_reduction|vector.mask: remove vector.multi_reduction /reduction_dims = array<i64>/
func.func @main(%source: vector<2x2xi32>, %start: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.multi_reduction <add>, %source, %start [] : vector<2x2xi32> to vector<2x2xi32>
  return %r : vector<2x2xi32>
}
