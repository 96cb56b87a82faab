// A button beside the canvas starts a game, which reloads the page when it is over.
const button = Object.assign(document.createElement("button"), { textContent: "New game" });
document.body.append(button);
button.onclick = () => loop((seconds) => (ballX > 250 ? location.reload() : roll(seconds, faulty)));
