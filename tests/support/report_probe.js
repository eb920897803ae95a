// Goes first in a report's <head>, uses the page as a reader would, and leaves what it saw in a
// <pre>, a "key: value" to a line.
const errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));

addEventListener("load", () => {
  const seen = {};
  const shown = () => [...document.querySelectorAll("tbody tr")].filter((row) => row.offsetParent);
  const column = (index) => shown().map((row) => parseInt(row.cells[index].textContent)).join(" ");
  const search = (text) => {
    const input = document.querySelector("input");
    input.value = text;
    input.dispatchEvent(new Event("input"));
  };
  const support = document.querySelectorAll("th button")[3];

  seen.supports = column(3);
  support.click();
  seen.ascending = column(3);
  support.click();
  seen.descending = column(3);
  search(decodeURIComponent(location.hash.slice(1)));
  seen.found = shown().length;
  search("");
  seen.cleared = shown().length;

  let saved;
  window.Blob = class {
    constructor(parts) {
      saved = parts.join("");
    }
  };
  URL.createObjectURL = () => "#";
  HTMLAnchorElement.prototype.click = () => {};
  seen.saved = 0;
  for (const button of document.querySelectorAll(".save")) {
    button.click();
    const file = new DOMParser().parseFromString(saved, "image/svg+xml");
    seen.saved += file.documentElement instanceof SVGSVGElement && !file.querySelector("parsererror");
  }
  seen.drawings = document.querySelectorAll("svg").length;
  seen.intruders = document.querySelectorAll("img, u, body script:not(:last-child)").length;
  seen.overflow = document.documentElement.scrollWidth > innerWidth;
  seen.errors = errors.join("; ") || "none";

  const output = document.body.appendChild(document.createElement("pre"));
  output.textContent = Object.entries(seen).map(([key, value]) => `\n${key}: ${value}`).join("") + "\n";
});
