// A splash ignores input for two seconds. Then the key that the text names, and Enter, lead to the game.
let screen = "splash";
setTimeout(() => (screen = "title"), 2000);
window.onkeyup = ({ key }) => {
  if (screen === "title" && key === String.fromCharCode(120)) screen = "levels";
  else if (screen === "levels" && key === "Enter") screen = "game";
};
loop((seconds) => {
  if (screen === "game") return roll(seconds, faulty);
  if (screen === "levels") box("#456", 50, 40, 500, 200);
  say({ splash: "A studio presents", title: "Press X", levels: "Level one" }[screen]);
});
