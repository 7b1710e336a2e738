"use strict";
const slides = [...document.querySelectorAll("main section")];
const [slider, back, next, spoken] = ["slider", "back", "next", "spoken"].map((id) => document.getElementById(id));
let current = 0;

function show(wanted) {
  const nth = Math.max(0, Math.min(slides.length - 1, wanted));
  const slide = slides[nth];
  document.body.classList.toggle("forward", nth === current + 1);
  slides[current].classList.remove("shown");
  slide.classList.add("shown");
  current = nth;
  slider.value = nth + 1;
  slider.setAttribute("aria-valuetext", slide.querySelector("a").textContent);
  // Not `disabled`, which would take the keyboard focus away.
  back.setAttribute("aria-disabled", nth === 0);
  next.setAttribute("aria-disabled", nth === slides.length - 1);
  spoken.textContent = [...slide.querySelectorAll(".caption:not(.same), .narration")].map((p) => p.textContent).join(" ");
  // A tree that is wider than the screen scrolls to the action.
  const figure = slide.querySelector("figure");
  const [action, frame] = [figure.querySelector("[font-weight]") ?? figure.firstElementChild, figure].map((e) => e.getBoundingClientRect());
  figure.scrollLeft += action.left + action.width / 2 - (frame.left + frame.width / 2);
}

function go(wanted) {
  show(wanted);
  history.replaceState(null, "", "#" + slides[current].id);
}

function followLink() {
  show(slides.findIndex((slide) => "#" + slide.id === location.hash));
}

document.addEventListener("keydown", (event) => {
  const moves = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1, Home: -Infinity, End: Infinity };
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (event.key in moves && !pressesButton && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(current + moves[event.key]);
  }
});
back.addEventListener("click", () => go(current - 1));
next.addEventListener("click", () => go(current + 1));
slider.addEventListener("input", () => go(slider.value - 1));
window.addEventListener("hashchange", followLink);

for (const svg of document.querySelectorAll("svg")) {
  svg.classList.toggle("wide", svg.viewBox.baseVal.width > 600);
  svg.style.setProperty("--largest", 1.5 * svg.viewBox.baseVal.width + "px");
}
document.querySelector("nav").hidden = false;
document.body.classList.add("stepping");
followLink();
