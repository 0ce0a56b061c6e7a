
// Each chart shows the share of due orders cancelled within a time of their deadline.
// A line that stops short of 100% has missed orders.
{
  const COLOURS = ["#d63b2f", "#2166d1", "#1a9850", "#8e44ad", "#e08a00"];
  const STEPS = 400;
  const results = JSON.parse(document.body.dataset.findings).results.filter((result) => result.status === "run");

  // A textbook form has its backend's colour, and a dashed line.
  const family = (result) => result.variant.replace("textbook-", "");
  const families = [...new Set(results.map(family))];
  const colour = (result) => COLOURS[families.indexOf(family(result)) % COLOURS.length];
  const time = (ms) => (ms < 1000 ? `${ms} ms` : `${ms / 1000} s`);

  function shareWithin(result, ms) {
    const reached = (result.latenessMs.percentiles ?? []).findLastIndex((lateness) => lateness <= ms);
    return Math.max(0, reached) * (1 - result.missed / result.due);
  }

  function draw(element) {
    const shown = results.filter((result) => result.scenario === element.dataset.scenario);
    if (shown.length === 0) {
      element.textContent = "Not run";
      return;
    }
    // In a burst all orders share one deadline, so on a plain time axis the same curve is the drain.
    const drain = element.dataset.scenario === "burst";
    const longest = Math.max(10, ...shown.map((result) => result.latenessMs.max ?? 0));
    const end = drain ? longest * 1.05 : 10 ** Math.ceil(Math.log10(longest * 1.05));
    const times = Array.from({ length: STEPS + 1 }, (_, i) => (drain ? (end * i) / STEPS : end ** (i / STEPS)));
    const axis = { stroke: "#5b6575", grid: { stroke: "#edf0f3", width: 1 }, ticks: { show: false }, labelFont: "12px system-ui", labelSize: 18 };
    const decades = Array.from({ length: Math.log10(end) + 1 }, (_, power) => 10 ** power);
    const size = () => ({ width: element.clientWidth, height: Number(element.dataset.height) });
    const chart = new uPlot(
      {
        ...size(),
        padding: [10, 16, 0, 0],
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false, distr: drain ? 1 : 3 }, y: { range: [-1, 101] } },
        axes: [
          {
            ...axis,
            size: 28,
            label: drain ? "Time since the deadline" : "Lateness, to the shop's commit",
            values: (_, ticks) => ticks.map(time),
            ...(drain ? {} : { splits: () => decades, filter: (_, ticks) => ticks }),
          },
          { ...axis, label: "Due orders cancelled", values: (_, ticks) => ticks.map((tick) => `${tick}%`) },
        ],
        series: [{}, ...shown.map((result) => ({ stroke: colour(result), width: 2, dash: result.kind === "textbook" ? [6, 5] : [] }))],
      },
      [times, ...shown.map((result) => times.map((ms) => shareWithin(result, ms)))],
      element,
    );
    addEventListener("resize", () => chart.setSize(size()));
  }

  for (const result of new Map(results.map((each) => [each.variant, each])).values()) {
    const item = document.getElementById("legend").appendChild(document.createElement("li"));
    item.textContent = result.variant;
    item.style.setProperty("--colour", colour(result));
    item.style.setProperty("--line", result.kind === "textbook" ? "dashed" : "solid");
  }
  document.querySelectorAll(".chart").forEach(draw);
}
