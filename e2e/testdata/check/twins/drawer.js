// Of three buttons, only the last is on screen.
for (const place of ["left: -200px", "left: 100vw", "left: 20px"]) {
  const button = document.body.appendChild(document.createElement("button"));
  button.textContent = "Play";
  button.style = `position: fixed; top: 10px; ${place}`;
}
document.body.lastElementChild.onclick = ({ target }) => {
  target.disabled = true;
  loop((seconds) => roll(seconds, faulty));
};
