// DEFINE: %{flags} = --cse --inline="max-iterations=2"
// RUN: mlir-opt %s -split-input-file %{flags} \
// RUN:   --affine-loop-tile='tile-size=4' | FileCheck %s
// RUN: mlir-opt %s -allow-unregistered-dialect -p 'builtin.module(sccp)' | mlir-opt --buffer-deallocation-pipeline
func.func private @first()

// -----

// expected-error @+1 {{redefinition}}
func.func private @second()
