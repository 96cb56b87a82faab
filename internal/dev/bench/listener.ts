// Compares the position that ./rhythm draws with the pulses that reach the audio context's destination.

const pulseMs = 250;
const pulsesInCycle = 32;

// It finds each pulse's edge, and reads its height a little later.
const worklet = `registerProcessor("listener", class extends AudioWorkletProcessor {
  high = 0;
  process([[samples = []]]) {
    samples.forEach((sample, i) => {
      this.high = sample > 0.03 ? this.high + 1 : 0;
      if (this.high === 400) this.port.postMessage({ contextMs: 1000 * (currentTime + (i - 399) / sampleRate), height: sample });
    });
    return true;
  }
});`;

type Pulse = { number: number; heardAt: number };
type Drawn = { at: number; positionMs: number; pendingMs: number };

const pulses: Pulse[] = [];
const drawn: Drawn[] = [];
const game = () => document.querySelector("frame-loop") as HTMLElement & { stats: { pendingMs: number } };

// Only Chrome's timestamps tell when a sample is heard. Elsewhere that is when it was mixed, plus the latency.
// The latency is read at the end, as reading it can freeze Firefox.
const hasTimestamps = navigator.userAgent.includes("Chrome/");
let context: AudioContext | undefined;
let offsets: number[] = []; // of the page's clock from the context's

function readClock(context: AudioContext) {
  const { contextTime = 0, performanceTime = 0 } = hasTimestamps
    ? context.getOutputTimestamp()
    : { contextTime: context.currentTime, performanceTime: performance.now() };
  offsets = [...offsets.slice(-40), performanceTime - 1000 * contextTime];
}

async function listen(node: AudioNode) {
  const audio = node.context as AudioContext;
  context = audio;
  setInterval(() => readClock(audio), 7);
  await audio.audioWorklet.addModule(URL.createObjectURL(new Blob([worklet], { type: "text/javascript" })));
  const listener = new AudioWorkletNode(audio, "listener", { numberOfOutputs: 0 });
  listener.port.onmessage = ({ data }) => {
    const offset = hasTimestamps ? (offsets.at(-1) ?? 0) : Math.min(...offsets);
    pulses.push({ number: Math.round(data.height * 256) - 16, heardAt: data.contextMs + offset });
  };
  node.connect(listener);
}

AudioNode.prototype.connect = new Proxy(AudioNode.prototype.connect, {
  apply(connect, node, args) {
    if (args[0] instanceof AudioDestinationNode) void listen(node);
    return Reflect.apply(connect, node, args);
  },
});

let frameAt = 0;
const requestFrame = requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) =>
  requestFrame((timestamp) => {
    frameAt = timestamp;
    callback(timestamp);
  });

Object.assign(window, {
  drewPosition(positionMs: number) {
    queueMicrotask(() => drawn.push({ at: frameAt, positionMs, pendingMs: game().stats.pendingMs }));
  },

  /** Waits, and returns the errors at each pulse that is heard meanwhile. Above zero, the game is ahead of the sound. */
  async listenFor(ms: number) {
    const from = performance.now();
    await new Promise((resolve) => setTimeout(resolve, ms));
    const cycleMs = pulsesInCycle * pulseMs;
    return pulses.flatMap(({ number, heardAt }) => {
      const frame = drawn.find(({ at }) => at > heardAt);
      if (heardAt < from || !frame) return [];
      const off = frame.positionMs - (number * pulseMs + frame.at - heardAt);
      const positionMs = off - cycleMs * Math.round(off / cycleMs);
      return [{ positionMs, gameTimeMs: positionMs + frame.pendingMs }];
    });
  },

  uncountedLatencyMs: () => (hasTimestamps ? 0 : 1000 * (context?.outputLatency ?? 0)),

  /** Stands in for another tab, where the driver cannot open one. */
  pretendHidden(hidden: boolean) {
    Object.defineProperties(document, {
      hidden: { value: hidden, configurable: true },
      visibilityState: { value: hidden ? "hidden" : "visible", configurable: true },
    });
    document.dispatchEvent(new Event("visibilitychange"));
  },
});
