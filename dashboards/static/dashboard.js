"use strict";

function drawCharts() {
  for (const element of document.querySelectorAll("[data-figure]")) {
    const { data, layout } = JSON.parse(element.dataset.figure);
    Plotly.newPlot(element, data, layout, { displayModeBar: false, responsive: true });
    element.on("plotly_click", (event) => location.assign(event.points[0].customdata));
  }
}

async function followRun(banner, seenRunning = false) {
  const response = await fetch("/activity", { redirect: "error" }).catch(() => null);
  if (!response) return;
  const activity = await response.json();
  if (activity) {
    banner.hidden = false;
    banner.querySelector("span").textContent = activity.label;
    banner.querySelector("progress").value = activity.share;
  } else if (seenRunning) {
    if (document.querySelector("[data-reload-after-run]")) return location.reload();
    banner.querySelector("span").textContent = "The run has ended.";
    banner.querySelector("progress").hidden = true;
    banner.querySelector("button").hidden = false;
    return;
  }
  setTimeout(() => followRun(banner, seenRunning || Boolean(activity)), activity ? 700 : 5000);
}

function takeDrops(zone) {
  const input = zone.querySelector("input[type=file]");
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    input.files = event.dataTransfer.files;
    zone.requestSubmit();
  });
  // The result is swapped in, so that the file stays chosen for its redline in Word.
  zone.addEventListener("submit", async (event) => {
    if (event.submitter?.name) return;
    event.preventDefault();
    document.querySelector("[data-live]").textContent = "Checking…";
    const response = await fetch(zone.action, { method: "POST", body: new FormData(zone) });
    if (response.redirected) return location.reload();
    await swapLive(response);
  });
}

function showRoot(picture) {
  const heads = [...picture.querySelectorAll(".edge title")].map((title) => title.textContent.split("->")[1]);
  const node = [...picture.querySelectorAll(".node title")].find((title) => !heads.includes(title.textContent));
  const [frame, root] = [picture, node?.parentNode ?? picture].map((each) => each.getBoundingClientRect());
  picture.scrollBy(root.x + root.width / 2 - frame.x - frame.width / 2, root.y - frame.y - frame.height / 2);
}

async function swapLive(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("[data-live]") ?? page.querySelector("main") ?? page.body;
  document.querySelector("[data-live]").replaceChildren(...fresh.childNodes);
}

// Fetches the page that a form leads to and swaps in its live part, so that the form keeps the focus.
let latestUpdate = 0;
async function updateLive(field) {
  const chosen = document.getElementById(field.dataset.chooses);
  if (chosen) chosen.checked = true;
  const turn = ++latestUpdate;
  await new Promise((resume) => setTimeout(resume, 80));
  if (turn !== latestUpdate) return;
  const url = `${location.pathname}?${new URLSearchParams(new FormData(field.form))}`;
  const response = await fetch(url);
  if (turn !== latestUpdate) return;
  await swapLive(response);
  history.replaceState(null, "", url);
  if (window.Plotly) drawCharts();
}

// An action leads back to its page, where the reader should find everything as it was.
const scrollers = () => [document.scrollingElement, ...document.querySelectorAll(".panel, .scroll")];
function keepPlace() {
  const offsets = scrollers().map((each) => [each.scrollLeft, each.scrollTop]);
  const open = [...document.querySelectorAll("details[open]")].map(detailsName);
  sessionStorage.setItem(`place ${location.pathname}${location.search}`, JSON.stringify({ offsets, open }));
}

function detailsName(details) {
  return `${details.closest("[id]").id} ${details.querySelector("summary").textContent}`;
}

function returnToPlace() {
  const key = `place ${location.pathname}${location.search}`;
  const place = JSON.parse(sessionStorage.getItem(key));
  sessionStorage.removeItem(key);
  if (!place) return;
  history.replaceState(null, "", location.pathname + location.search);
  for (const each of document.querySelectorAll("details")) each.open ||= place.open.includes(detailsName(each));
  scrollers().forEach((each, index) => each.scrollTo(...(place.offsets[index] ?? [0, 0])));
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || form.matches(".drop")) return;
  if (form.dataset.sent) return event.preventDefault();
  form.dataset.sent = "yes";
  if (form.elements.back) keepPlace();
});
addEventListener("pageshow", () => {
  for (const form of document.forms) delete form.dataset.sent;
  returnToPlace();
});
addEventListener("input", ({ target }) => target.form?.matches("[data-updates-live]") && updateLive(target));
addEventListener("click", ({ target }) => target.matches("[data-back]") && history.back());
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});
addEventListener("DOMContentLoaded", () => {
  drawCharts();
  document.querySelectorAll(".drop").forEach(takeDrops);
  document.querySelectorAll(".picture.large").forEach(showRoot);
  const banner = document.querySelector("#activity");
  if (banner) {
    banner.querySelector("button").addEventListener("click", () => location.reload());
    followRun(banner, !banner.hidden);
  }
});
