// While `call` has words, the screen has the class cd-calling and the tab has them as its title.
// With `sound`, it also sounds each moment of the game. A note is [when, hertz, seconds, wave].
const CHIME = [[0, 660, 0.5], [0.15, 880, 0.5]];
const knocks = (times, hertz) => times.map((when, index) => [when, hertz + (index % 3) * 45, 0.05, "triangle"]);
const RATTLE = knocks([0, 0.09, 0.2, 0.34, 0.5], 330);

/** The notes for a moment, which lasts so many seconds. None of them depends on a card. */
function notesFor({ kind, route, right }, seconds) {
  const steps = route.map((_, index) => ((index + 1) * seconds) / (route.length + 1));
  return {
    opened: RATTLE,
    rolled: RATTLE,
    moved: knocks(steps, 190),
    sneaked: [[0, 220, 0.3], [0.15, 165, 0.4]],
    suggested: knocks([0.1, 0.25, 0.4].map((part) => part * seconds), 520),
    passed: [[0.45 * seconds, 247, 0.14], [0.45 * seconds + 0.13, 196, 0.22]],
    showed: [[0.5 * seconds, 587, 0.2], [0.5 * seconds + 0.1, 784, 0.35]],
    unanswered: [[0, 392, 0.3], [0.2, 415, 0.6]],
    accusing: [0.3, 0.52, 0.74].map((part, index) => [part * seconds, 294 + 40 * index, 0.35]),
    accused: right ? [523, 659, 784, 1047].map((hertz, index) => [index * 0.12, hertz, 0.6]) : [[0, 233, 0.4], [0.3, 175, 0.8]],
  }[kind];
}

function render({ model, el }) {
  const title = document.title;
  let [root, frame, audio, isCalling] = [null, null, null, false];
  // A browser lets sound begin only at a tap, and an iPad stops it again when it sleeps.
  const allowSound = () => model.get("sound") && window.AudioContext && (audio ??= new AudioContext()).resume();

  function play(notes = []) {
    if (!model.get("sound") || !audio) return;
    for (const [when, frequency, seconds, type = "sine"] of notes) {
      const [tone, volume] = [new OscillatorNode(audio, { frequency, type }), new GainNode(audio)];
      const start = audio.currentTime + when;
      volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + seconds);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + seconds);
    }
  }
  function ring() {
    const call = model.get("call");
    if (call || isCalling) document.title = call ? `🔔 ${call}` : title;
    root.classList.toggle("cd-calling", (isCalling = Boolean(call)));
    if (call && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
    if (call) play(CHIME);
  }
  function attach() {
    if (!(root = el.closest(".cluedose"))) return void (frame = requestAnimationFrame(attach));
    root.addEventListener("click", allowSound, true);
    root.addEventListener("cluedose:sound", ({ detail }) => play(notesFor(detail, detail.ms / 1000)));
    model.on("change:call", ring);
    model.on("change:sound", () => allowSound() && play(CHIME));
    ring();
  }
  attach();
  return () => {
    cancelAnimationFrame(frame);
    if (isCalling) document.title = title;
    audio?.close();
  };
}

export default { render };
