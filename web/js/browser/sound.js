// Short, quiet notes, made on the device.

/** @type {AudioContext | undefined} */
let context;

// A browser lets sound begin only just after a tap. From then on it may play at any time.
addEventListener("click", () => context?.resume());

export function prepareSound() {
  if (typeof AudioContext !== "undefined" && (navigator.userActivation?.hasBeenActive ?? true))
    context ??= new AudioContext();
}

/** One after another. @param {number[]} pitches in hertz */
export function playNotes(pitches) {
  const [LOUDNESS, STEP, LENGTH] = [0.12, 0.13, 0.45];
  prepareSound();
  // A note that is held back would come with the next tap, long after its moment. A new context is about to start.
  if (!context || (context.state !== "running" && context.currentTime > 0)) return;
  for (const [place, frequency] of pitches.entries()) {
    const [note, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: 0 })];
    const start = context.currentTime + place * STEP;
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDNESS, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + LENGTH);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + LENGTH);
  }
}
