// The big screen's music, played on oscillators and noise. A piece takes the audio node to play
// into and the time to start, in seconds on that node's clock. show.js decides when each plays.

// The instrument

const SEMITONES = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
const SILENT = 0.0001;
const noises = new WeakMap();

/** The frequency of a note such as "C4" or "Ab5". */
function hertz(note) {
  const semitone = SEMITONES[note[0]] - (note[1] === "b") + 12 * note.slice(-1);
  return 440 * 2 ** ((semitone - 57) / 12);
}

/** Plays a source through `last`, rising to the volume, holding it, and then dying away. */
function shape(out, at, source, last, { volume, attack = 0.005, hold = 0, decay }) {
  const level = new GainNode(out.context, { gain: 0 });
  const end = at + attack + hold + decay;
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(volume, at + attack);
  level.gain.setValueAtTime(volume, at + attack + hold);
  level.gain.exponentialRampToValueAtTime(SILENT, end);
  last.connect(level).connect(out);
  source.onended = () => level.disconnect();
  source.start(at);
  source.stop(end);
}

function tone(out, at, frequency, { type = "sine", cutoff, slideTo, ...envelope }) {
  const source = new OscillatorNode(out.context, { type, frequency });
  if (slideTo) {
    source.frequency.setValueAtTime(frequency, at);
    source.frequency.exponentialRampToValueAtTime(slideTo, at + 0.08);
  }
  const filter = cutoff && new BiquadFilterNode(out.context, { frequency: cutoff });
  shape(out, at, source, filter ? source.connect(filter) : source, envelope);
}

function noise(out, at, frequency, envelope) {
  const { context } = out;
  if (!noises.has(context)) {
    const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
    buffer.getChannelData(0).forEach((_, n, samples) => (samples[n] = 2 * Math.random() - 1));
    noises.set(context, buffer);
  }
  const source = new AudioBufferSourceNode(context, { buffer: noises.get(context), loop: true });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 0.7 });
  shape(out, at, source, source.connect(filter), envelope);
}

// A marimba's bar also rings, briefly, two octaves up.
function mallet(out, at, frequency, volume, decay = 0.9) {
  tone(out, at, frequency, { volume, decay });
  tone(out, at, 4 * frequency, { volume: volume / 5, decay: decay / 5 });
}

function run(out, at, notes, gap, volume, decay) {
  notes.split(" ").forEach((note, n) => mallet(out, at + n * gap, hertz(note), volume, decay));
}

// Two players on each note, slightly out of tune with each other, sound like a section.
function brass(out, at, notes, hold, decay = 0.3 + hold) {
  const voice = { type: "sawtooth", cutoff: 2400, volume: 0.06, attack: 0.02 };
  for (const note of notes.split(" ")) {
    for (const detune of [0.998, 1.003]) {
      tone(out, at, detune * hertz(note), { ...voice, hold, decay });
    }
  }
}

// Its overtones let a laptop's speakers carry it.
function bass(out, at, frequency, volume, hold = 0.1) {
  tone(out, at, frequency, { type: "sawtooth", cutoff: 420, volume, hold, decay: 0.4 });
}

const kick = (out, at, volume) => tone(out, at, 150, { slideTo: 50, volume, decay: 0.35 });
const snare = (out, at, volume) => noise(out, at, 2000, { volume, decay: 0.2 });
const cymbal = (out, at, volume, decay) => noise(out, at, 8000, { volume, decay });

function hit(out, at, root, notes, hold) {
  kick(out, at, 0.25);
  cymbal(out, at, 0.14, 1.5 + hold);
  bass(out, at, hertz(root), 0.1, hold);
  brass(out, at, notes, hold);
}

function drumRoll(out, from, to) {
  for (let at = from; at < to - 0.05; at += 0.05) {
    const swell = (at - from) / (to - from);
    snare(out, at, (0.12 + 0.26 * swell) * (0.85 + 0.3 * Math.random()));
  }
}

// The lobby's tune

const BEAT_SECONDS = 60 / 112;
const SWING = 0.58; // The share of a beat that its first eighth takes.
export const BAR_SECONDS = 4 * BEAT_SECONDS;

// Each bar has two bass notes, a chord, and eight eighths of melody, in which a dot is a rest.
const TUNE = [
  ["C3 G2", "E4 G4 B4", "E5 . G5 E5 . C5 . D5"],
  ["A2 E2", "E4 G4 C5", "E5 . . C5 A4 . . ."],
  ["D3 A2", "F4 A4 C5", "F5 . A5 F5 . D5 . E5"],
  ["G2 B2", "F4 G4 B4", "F5 . . D5 G4 . . ."],
  ["C3 G2", "E4 G4 B4", "E5 . G5 E5 . C5 . D5"],
  ["F2 A2", "F4 A4 C5", "F5 . A5 C6 . A5 . G5"],
  ["G2 B2", "F4 G4 B4", "F5 . E5 D5 . G4 A4 B4"],
  ["C3 E2", "E4 G4 Bb4", "C5 . . . . . E5 G5"],

  ["F2 C3", "F4 A4 C5", "A5 . . G5 A5 . C6 ."],
  ["G2 D3", "D4 G4 B4", "B5 . . A5 G5 . D5 ."],
  ["E2 B2", "D4 G4 B4", "G5 . . E5 G5 . B5 ."],
  ["A2 E2", "E4 G4 C5", "A5 . . G5 E5 . C5 ."],
  ["D3 A2", "F4 A4 C5", "D5 . F5 A5 . F5 . ."],
  ["F2 Ab2", "F4 Ab4 C5", "C5 . F5 Ab5 . F5 . ."],
  ["G2 E2", "E4 G4 C5", "G5 . E5 C5 . E5 . ."],
  ["G2 B2", "F4 G4 B4", "D5 . . . G4 A4 B4 D5"],
].map((bar) => bar.map((notes) => notes.split(" ")));

/** Plays one bar, counted from 0 without end. Every other chorus is an octave lower. */
export function lobbyBar(out, at, number) {
  const [[root, other], chord, melody] = TUNE[number % TUNE.length];
  const octave = Math.floor(number / TUNE.length) % 2 ? 0.5 : 1;
  const eighth = (n) => at + BEAT_SECONDS * (Math.floor(n / 2) + SWING * (n % 2));
  melody.forEach((note, n) => {
    if (note !== ".") mallet(out, eighth(n), octave * hertz(note), 0.1);
    cymbal(out, eighth(n), n % 2 ? 0.03 : 0.018, 0.08);
  });
  bass(out, eighth(0), hertz(root), 0.045, 0.25);
  bass(out, eighth(3), hertz(root), 0.03, 0.05);
  bass(out, eighth(4), hertz(other), 0.045, 0.25);
  for (const n of [0, 4]) kick(out, eighth(n), 0.09);
  for (const n of [2, 6]) snare(out, eighth(n), 0.04);
  const keys = { type: "triangle", volume: 0.025, hold: 0.05, decay: 0.5 };
  for (const n of [2, 5]) chord.forEach((note) => tone(out, eighth(n), hertz(note), keys));
}

// The short pieces, all in the tune's key of C

const POPS = ["C5", "D5", "E5", "G5", "A5", "C6"];

export function pop(out, at, seated = 0) {
  const pitch = hertz(POPS[seated % POPS.length]);
  tone(out, at, pitch / 2, { slideTo: pitch, volume: 0.16, hold: 0.06, decay: 0.2 });
}

export function section(out, at) {
  brass(out, at, "F4 A4 C5", 0.06);
  brass(out, at + 0.18, "G4 B4 D5", 0.06);
  hit(out, at + 0.45, "C3", "G4 C5 E5", 0.35);
  run(out, at + 0.45, "C6 E6 G6", 0.07, 0.08);
}

/** The ticks climb the scale, and stop short of the C on which the reveal lands. */
export function tick(out, at, secondsLeft = 1) {
  mallet(out, at, hertz(["B5", "A5", "G5", "F5", "E5"][secondsLeft - 1]), 0.28, 0.35);
  noise(out, at, 3000, { volume: 0.12, decay: 0.04 });
}

// It is neither glad nor sad, because only some of the room were right.
export function reveal(out, at) {
  kick(out, at, 0.2);
  cymbal(out, at, 0.06, 0.8);
  run(out, at, "G4 C5 G5 C6", 0.05, 0.13, 1.8);
}

export function standings(out, at) {
  run(out, at, "C5 D5 E5 G5 A5 C6 D6", 0.06, 0.14, 0.6);
  run(out, at + 0.48, "G5 C6 E6", 0.01, 0.11, 2);
  bass(out, at + 0.48, hertz("C3"), 0.08, 0.2);
  cymbal(out, at + 0.48, 0.06, 1.2);
}

// The style sheet raises the podium's places at the same times.
const [THIRD, SECOND, FIRST] = [1, 2.5, 4.5];

export function podium(out, at) {
  drumRoll(out, at, at + THIRD);
  hit(out, at + THIRD, "F2", "F4 A4 C5", 0.2);
  drumRoll(out, at + THIRD + 0.5, at + SECOND);
  hit(out, at + SECOND, "G2", "G4 B4 D5", 0.25);
  drumRoll(out, at + SECOND + 0.5, at + FIRST);

  const won = at + FIRST;
  hit(out, won, "C3", "E4 G4 C5 E5", 0.35);
  for (const after of [0.6, 0.75, 0.9]) brass(out, won + after, "G4 C5 E5", 0.04);
  hit(out, won + 1.05, "Ab2", "Ab4 C5 Eb5", 0.25);
  hit(out, won + 1.5, "Bb2", "Bb4 D5 F5", 0.25);
  hit(out, won + 1.95, "C3", "G4 C5 E5 G5", 1.1);
  run(out, won + 1.95, "C5 E5 G5 C6 E6 G6 C7", 0.08, 0.08, 1.5);
}
