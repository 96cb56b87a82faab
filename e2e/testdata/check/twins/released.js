// The game starts when Enter comes up. Any key that goes down during play leads back to the title.
let playing = false;
window.onkeydown = () => (playing = false);
window.onkeyup = ({ code }) => (playing = code === "Enter");
loop((seconds) => (playing ? roll(seconds, faulty) : say("Ready")));
