// Added to the page by "frameloop serve": reloads on a new build, and shows a failed one.

const shownBuild = document.currentScript?.dataset.build;

const notice = Object.assign(document.createElement("pre"), { role: "alert" });
notice.style.cssText = `position: fixed; inset: 0; z-index: 2147483647; margin: 0; padding: 1.5em; overflow: auto;
  background: #1b1014f2; color: #ffd9d9; font: 15px/1.5 ui-monospace, monospace; white-space: pre-wrap`;

new EventSource("/.frameloop/builds").onmessage = ({ data }) => {
  const { build, error }: { build: string; error: string } = JSON.parse(data);
  if (error) {
    notice.textContent = `The build failed. Mend it and save, and this page reloads.\n\n${error}`;
    document.body.append(notice);
  } else if (build !== shownBuild) {
    location.reload();
  } else {
    notice.remove();
  }
};

export {};
