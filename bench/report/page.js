"use strict";

// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#000000"];
const GREY = "#a9b4c0";
const INK = "#1c2530";
const PREFIXES = ["m", "", "k", "M", "G", "T"];

function withUnit(value, unit) {
  const power = value > 0 && unit !== "x" ? Math.floor(Math.log10(value) / 3) : 0;
  const shown = unit === "s" ? Math.min(Math.max(power, -1), 0) : Math.min(Math.max(power, 0), 4);
  const gap = unit === "x" || unit === "" ? "" : " ";
  return Number((value / 1000 ** shown).toPrecision(3)) + gap + PREFIXES[shown + 1] + unit;
}

// Chart.js cuts off a label that needs more than half of the chart's width.
const shortened = (label) => (label.length > 36 ? `${label.slice(0, 12)}\u2026${label.slice(-23)}` : label);

const isSideways = (spec) => spec.kind === "bars" || spec.kind === "stacked";

// Chart.js has neither error bars nor figures beside bars.
function marks(spec) {
  const sideways = isSideways(spec);
  const drawMarks = (chart, element, point) => {
    const pen = chart.ctx;
    const scale = sideways ? chart.scales.x : chart.scales.y;
    const pixel = (value) => scale.getPixelForValue(Math.min(value, scale.max));
    const line = (...ends) => {
      ends.forEach(([along, across], i) => pen[i ? "lineTo" : "moveTo"](
        ...(sideways ? [along, element.y + across] : [element.x + across, along])));
    };
    if (point.high !== null) {
      pen.beginPath();
      line([pixel(point.low), 0], [pixel(point.high), 0]);
      for (const end of [point.low, point.high]) {
        if (end <= scale.max) line([pixel(end), -4], [pixel(end), 4]);
      }
      pen.stroke();
    }
    if (spec.kind === "bars") {
      pen.fillText(withUnit(point.value, spec.unit), pixel(point.high ?? point.value) + 6, element.y);
    }
  };
  return {
    id: "marks",
    afterDatasetsDraw(chart) {
      chart.ctx.save();
      Object.assign(chart.ctx, { strokeStyle: INK, fillStyle: INK, lineWidth: 1, textBaseline: "middle" });
      chart.ctx.font = `12px ${Chart.defaults.font.family}`;
      spec.series.forEach((series, s) => {
        if (!chart.isDatasetVisible(s)) return;
        chart.getDatasetMeta(s).data.forEach((element, i) => {
          if (series.points[i].value > 0) drawMarks(chart, element, series.points[i]);
        });
      });
      chart.ctx.restore();
    },
  };
}

function dataset(spec, series, index) {
  const colour = series.is_guide ? GREY : COLOURS[index % COLOURS.length];
  const values = series.points.map((point) => point.value || null);
  const contrasts = spec.stressed.includes(true) && spec.series.length === 1;
  return {
    label: series.name,
    data: spec.kind === "lines" ? values.map((y, i) => ({ x: Number(spec.labels[i]), y })) : values,
    backgroundColor: contrasts ? spec.stressed.map((stressed) => (stressed ? colour : GREY)) : colour,
    borderColor: colour,
    borderWidth: spec.kind === "lines" ? 2 : 0,
    borderDash: series.is_guide ? [6, 4] : [],
    pointRadius: series.is_guide ? 0 : 4,
    spanGaps: true,
    maxBarThickness: isSideways(spec) ? 26 : 70,
  };
}

function scales(spec) {
  const points = spec.series.flatMap((series) => series.points);
  const largest = (figure) => points.reduce((most, point) => Math.max(most, figure(point)), 0);
  const stacked = spec.kind === "stacked";
  const values = {
    beginAtZero: true,
    stacked,
    // An interval from two or three samples can be wide enough to flatten everything else.
    suggestedMax: Math.min(largest((point) => point.high ?? 0), 1.3 * largest((point) => point.value)),
    title: { display: true, text: spec.value_axis },
    ticks: { maxTicksLimit: 7, callback: (value) => withUnit(value, spec.unit) },
  };
  const labels = { stacked, grid: { display: false }, title: { display: spec.label_axis !== "", text: spec.label_axis } };
  if (spec.kind === "lines") Object.assign(labels, { type: "linear", offset: true, ticks: { precision: 0 } });
  if (!isSideways(spec)) return { x: labels, y: values };
  return { x: values, y: { ...labels, ticks: { autoSkip: false, callback: (i) => shortened(spec.labels[i]) } } };
}

function draw(figure) {
  const spec = JSON.parse(figure.dataset.chart);
  const canvas = figure.querySelector("canvas");
  const bars = spec.labels.length * (spec.kind === "bars" ? spec.series.length : 1);
  canvas.parentNode.style.height = `${isSideways(spec) ? Math.max(220, 90 + 22 * bars) : 280}px`;
  new Chart(canvas, {
    type: spec.kind === "lines" ? "line" : "bar",
    data: { labels: spec.labels, datasets: spec.series.map((series, i) => dataset(spec, series, i)) },
    plugins: [marks(spec)],
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isSideways(spec) ? "y" : "x",
      layout: { padding: { right: spec.kind === "bars" ? 56 : 8 } },
      scales: scales(spec),
      plugins: { legend: { display: spec.series.length > 1, labels: { boxWidth: 12 } } },
    },
  });
}

document.body.classList.toggle("picture", location.hash === "#picture");
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.color = "#44505e";
document.querySelectorAll("figure").forEach(draw);
document.body.dataset.height = document.body.scrollHeight;
