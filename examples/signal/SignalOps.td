// A small dialect for streams of samples. docs/dialects.md imports it.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Signal_Dialect : Dialect {
  let name = "signal";
  let cppNamespace = "::signal";
}

def Signal_Stream : TypeDef<Signal_Dialect, "Stream"> {
  let mnemonic = "stream";
}

def Signal_Wave : I32EnumAttr<"Wave", "the shape of a tone", [
  I32EnumAttrCase<"Sine", 0, "sine">,
  I32EnumAttrCase<"Square", 1, "square">
]>;

class Signal_Op<string mnemonic, list<Trait> traits = []> : Op<Signal_Dialect, mnemonic, traits>;

def Signal_ToneOp : Signal_Op<"tone", [Pure]> {
  let summary = "Makes an endless tone";
  let arguments = (ins Signal_Wave:$wave, ConfinedAttr<I32Attr, [IntPositive]>:$hertz);
  let results = (outs Signal_Stream:$output);
  let assemblyFormat = "$wave `at` $hertz attr-dict";
}

def Signal_GainOp : Signal_Op<"gain", [Pure]> {
  let summary = "Makes a stream louder or softer";
  let description = [{
    Multiplies each sample by `factor`. A negative factor also inverts the phase.
  }];
  let arguments = (ins Signal_Stream:$input, AnyFloat:$factor);
  let results = (outs Signal_Stream:$output);
  let assemblyFormat = "$input `by` $factor attr-dict `:` type($factor)";
}

def Signal_MapOp : Signal_Op<"map", [SingleBlockImplicitTerminator<"SampleOp">]> {
  let summary = "Computes each sample anew";
  let arguments = (ins Signal_Stream:$input);
  let results = (outs Signal_Stream:$output);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$input $body attr-dict";
  let hasVerifier = 1;
}

def Signal_SampleOp : Signal_Op<"sample", [Terminator, HasParent<"MapOp">]> {
  let summary = "Ends the body of a map";
  let arguments = (ins F32:$value);
  let assemblyFormat = "$value attr-dict";
}
