"use strict";
/* global Player, TrialList, savers */

// Runs the controls of a replay.

const data = JSON.parse(document.getElementById("data").textContent);
const control = (id) => document.getElementById(id);
const scrubber = control("scrubber");
const currentStep = () => scrubber?.valueAsNumber ?? 0;
let stepsPerSecond = 4;
let timer = null;

/** Brings one solver's panel to life, and returns the function that shows a step in it. */
function connect(panel, { label, film, slide, branching }) {
  const player = new Player(film, panel);
  const list = panel.querySelector(".trials");
  const trials = list && new TrialList(branching, list);
  for (const button of panel.querySelectorAll("[data-save]")) {
    button.addEventListener("click", () => {
      const name = `${label.replace(/[^\p{L}\p{N}]+/gu, "-")}-step-${Math.min(currentStep(), branching.length - 1)}`;
      savers[button.dataset.save](player.fill(slide), name);
    });
  }
  return (step) => {
    player.show(step);
    trials?.show(step);
  };
}

const panels = [...document.querySelectorAll(".replay")].map((panel, index) => connect(panel, data.players[index]));

function show(step) {
  scrubber.value = step;
  control("position").textContent = `Step ${scrubber.value} of ${scrubber.max}`;
  panels.forEach((showInPanel) => showInPanel(currentStep()));
}

function pause() {
  clearInterval(timer);
  timer = null;
  control("play").textContent = "Play";
  history.replaceState(null, "", `#step=${currentStep()}`);
}

function play() {
  clearInterval(timer);
  if (scrubber.value === scrubber.max) show(0);
  timer = setInterval(() => {
    show(currentStep() + 1);
    if (scrubber.value === scrubber.max) pause();
  }, 1000 / stepsPerSecond);
  control("play").textContent = "Pause";
}

function jump(step) {
  show(step);
  pause();
}

function stepInAddress() {
  return Number(location.hash.match(/^#step=(\d+)$/)?.[1] ?? data.first_step);
}

const actions = {
  first: () => jump(0),
  back: () => jump(currentStep() - 1),
  play: () => (timer === null ? play() : pause()),
  step: () => jump(currentStep() + 1),
  last: () => jump(scrubber.max),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "step", End: "last" };

function chooseSpeed(chosen) {
  for (const button of document.querySelectorAll("[data-speed]")) button.ariaPressed = String(button === chosen);
  stepsPerSecond = Number(chosen.dataset.speed);
  if (timer !== null) play();
}

function connectControls() {
  for (const [id, action] of Object.entries(actions)) control(id).addEventListener("click", action);
  for (const button of document.querySelectorAll("[data-speed]")) button.addEventListener("click", () => chooseSpeed(button));
  scrubber.addEventListener("input", () => jump(currentStep()));
  window.addEventListener("hashchange", () => jump(stepInAddress()));
  // Space presses whatever has the focus. So only the Tab key may leave the focus on a button, and a click may not.
  document.addEventListener("click", (event) => {
    if (event.detail > 0) event.target.closest("button, summary")?.blur();
  });
  document.addEventListener("keydown", (event) => {
    const isTaken = event.key === " " && event.target.closest?.("button, summary");
    if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });
}

if (scrubber) {
  connectControls();
  show(stepInAddress());
} else {
  panels.forEach((showInPanel) => showInPanel(0));
}
