// One mistake: the factor of a gain must be a float.
func.func @chime(%volume: i32) -> !signal.stream {
  %tone = signal.tone sine at 440
  %soft = signal.gain %tone by %volume : i32
  %rectified = signal.map %soft {
  ^bb0(%sample: f32):
    %positive = math.absf %sample : f32
    signal.sample %positive
  }
  return %rectified : !signal.stream
}
