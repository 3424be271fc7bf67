// Sounds, made on the spot.

import { settings } from "./settings";

/** Each note's pitch in hertz, when it starts and how long it rings in seconds. */
const SOUNDS = {
  move: [[210, 0, 0.07]],
  capture: [
    [320, 0, 0.05],
    [160, 0.045, 0.1],
  ],
  check: [
    [210, 0, 0.07],
    [740, 0.05, 0.16],
  ],
  success: [
    [523, 0.12, 0.2],
    [659, 0.22, 0.2],
    [784, 0.32, 0.35],
  ],
  failure: [
    [294, 0.12, 0.2],
    [220, 0.26, 0.3],
  ],
} satisfies Record<string, [number, number, number][]>;

let context: AudioContext | undefined;

/** Browsers let sound begin only at a touch or a key. Beginning takes a while, so it is done once. */
function wake(): void {
  if (!settings.now.peek().sounds || !window.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

for (const kind of ["pointerup", "keydown"]) addEventListener(kind, wake, true);

export function playSound(name: keyof typeof SOUNDS): void {
  if (!settings.now.peek().sounds || !context) return;
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.35, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
