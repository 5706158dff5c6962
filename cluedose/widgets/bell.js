// While `call` has words, the screen has the class cd-calling and the tab has them as its title.
function render({ model, el }) {
  const [root, title] = [el.closest(".cluedose"), document.title];
  let audio = null;
  // A browser lets sound begin only at a tap, and an iPad stops it again when it sleeps.
  const allowSound = () => model.get("sound") && (audio ??= new AudioContext()).resume();

  function chime() {
    allowSound();
    [660, 880].forEach((frequency, index) => {
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      const start = audio.currentTime + index * 0.15;
      volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    });
  }
  function ring() {
    const call = model.get("call");
    document.title = call ? `🔔 ${call}` : title;
    root.classList.toggle("cd-calling", Boolean(call));
    if (call && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
    if (call && model.get("sound")) chime();
  }
  root.addEventListener("click", allowSound);
  model.on("change:call", ring);
  model.on("change:sound", () => model.get("sound") && chime());
  ring();
  return () => {
    document.title = title;
    audio?.close();
  };
}

export default { render };
