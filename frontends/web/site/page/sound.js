// Plays the sounds that Python names, and shows a caption for each, heard or not.

import { byId, withStorage } from "./dom.js";

const SETTING = "wumpus sound";
const VOLUME = 0.7;
const MILLISECONDS_OF_A_CAPTION = 2000;
const decoded = new Map();
let isOn = withStorage((storage) => storage.getItem(SETTING)) !== "off";
let context = null;
let timer = 0;

async function decode(address) {
  const response = await fetch(address);
  return context.decodeAudioData(await response.arrayBuffer());
}

async function play({ address, loudness, side }) {
  if (!decoded.has(address)) decoded.set(address, decode(address));
  const source = new AudioBufferSourceNode(context, { buffer: await decoded.get(address) });
  source
    .connect(new GainNode(context, { gain: VOLUME * loudness }))
    .connect(new StereoPannerNode(context, { pan: side }))
    .connect(context.destination);
  source.start();
}

export function playSounds(sounds) {
  byId("captions").textContent = sounds.map(({ caption }) => caption).join("  ");
  clearTimeout(timer);
  timer = setTimeout(() => (byId("captions").textContent = ""), MILLISECONDS_OF_A_CAPTION);
  if (!isOn || context?.state !== "running") return;
  for (const sound of sounds.filter(({ address }) => address)) {
    play(sound).catch(() => decoded.delete(sound.address)); // The game goes on in silence.
  }
}

/** A browser lets sound start only as the player does something. */
function wake() {
  if (!isOn || !window.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(console.warn);
}

function showSwitch() {
  byId("sound").setAttribute("aria-pressed", isOn);
  byId("sound").querySelector("use").setAttribute("href", isOn ? "#icon-loud" : "#icon-quiet");
}

byId("sound").addEventListener("click", () => {
  isOn = !isOn;
  withStorage((storage) => storage.setItem(SETTING, isOn ? "on" : "off"));
  showSwitch();
});
addEventListener("click", wake);
addEventListener("keydown", wake);
showSwitch();
