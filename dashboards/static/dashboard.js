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
}

// Fetches the page that a form leads to and swaps in its live parts, so that the form keeps the focus.
function updateLive(form) {
  let latest = 0;
  form.addEventListener("input", async (event) => {
    const chosen = document.getElementById(event.target.dataset.chooses);
    if (chosen) chosen.checked = true;
    const turn = ++latest;
    const url = `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
    const html = await (await fetch(url)).text();
    if (turn !== latest) return;
    const page = new DOMParser().parseFromString(html, "text/html");
    const fresh = page.querySelector("[data-live]");
    document.querySelector("[data-live]").replaceChildren(...(fresh ?? page.querySelector("main")).childNodes);
    history.replaceState(null, "", url);
    drawCharts();
  });
}

addEventListener("DOMContentLoaded", () => {
  drawCharts();
  document.querySelectorAll(".drop").forEach(takeDrops);
  document.querySelectorAll("form[data-updates-live]").forEach(updateLive);
  const banner = document.querySelector("#activity");
  if (banner) {
    banner.querySelector("button").addEventListener("click", () => location.reload());
    followRun(banner, !banner.hidden);
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
  });
});
