// The charts of a report: one for each measure, so that each has its own scale.
import { html, keyed, nothing, render, styles } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { empty, failure, loading } from "../lib/states.js";
import { onThemeChange } from "../lib/theme.js";
import { ChartCanvas } from "./chart-canvas.js";
import { isSideways } from "./chart-config.js";
import { drilledDown, finerLevels, groupingsOf, isFilterable } from "./pivot-requests.js";

/** The one build of Chart.js that needs no bundler. It defines the global `Chart`. */
const LIBRARY = "/lib/chartjs/dist/chart.umd.min.js";

function titleOf(chart, answer) {
  const names = new Intl.ListFormat("en-GB").format(groupingsOf(answer).map(({ name }) => name));
  return `${chart.measure} by ${names}`;
}

/** Sideways bars need a height that suits their number. Other charts share the pane. */
function heightOf(chart, kind) {
  if (!isSideways(chart, kind)) return {};
  const row = chart.series.length === 1 ? (chart.places.length > 12 ? 24 : 38) : 14 + 11 * chart.series.length;
  return { flex: "none", "min-height": "0", height: `${chart.places.length * row + (chart.legend ? 76 : 40)}px` };
}

export class ChartView {
  #host;
  #shown;
  #canvases = [];
  #stopListening = onThemeChange(() => this.#canvases.forEach((canvas) => canvas.draw()));

  constructor(host) {
    this.#host = host;
  }

  async show(shown) {
    const { answer, view, source } = (this.#shown = shown);
    const hadFocus = this.#host.contains(document.activeElement);
    if (groupingsOf(answer).length === 0) {
      this.#replace(empty({ icon: view.kind, title: "Nothing to compare yet", text: "Add an attribute to the rows or the columns to draw a chart." }));
      return;
    }
    this.#replace(loading("Drawing…"));
    try {
      const [charts] = await Promise.all([source.charts(view.kind), import(LIBRARY)]);
      if (source.ended) return;
      this.#draw(charts);
      if (hadFocus) this.#host.querySelector("canvas")?.focus({ preventScroll: true });
    } catch (error) {
      if (!source.ended) this.#replace(failure(error, () => this.show(shown)));
    }
  }

  destroy() {
    this.#replace(nothing);
    this.#stopListening();
  }

  #replace(content) {
    this.#canvases.splice(0).forEach((canvas) => canvas.destroy());
    render(keyed(content, content), this.#host);
  }

  #draw(charts) {
    const { answer, view } = this.#shown;
    if (charts.length === 0) {
      this.#replace(empty({ icon: view.kind, title: "No figures to draw", text: "A chart needs a measure that has numbers. The table shows what there is." }));
      return;
    }
    const figure = (chart, at) => html`
      <figure class="chart ${isSideways(chart, view.kind) ? "sideways" : ""}">
        <figcaption>
          <h2 class="truncate">${titleOf(chart, answer)}</h2>
          <button class="button quiet small" aria-label="Download the chart of ${chart.measure} as PNG"
            @click=${() => this.#canvases[at].download(titleOf(chart, answer))}>${icon("download")}PNG</button>
        </figcaption>
        <div class="chart-area" ${styles(heightOf(chart, view.kind))}>
          <canvas tabindex="0" role="application" aria-roledescription="${view.kind} chart"
            aria-label="${titleOf(chart, answer)}. Arrow keys read the figures, and Enter drills down."></canvas>
        </div>
        <p class="visually-hidden" role="status"></p>
        ${chart.notes.length > 0 ? html`<p class="chart-notes muted">${chart.notes.join(" ")} The table has every figure.</p>` : nothing}
      </figure>`;
    this.#replace(html`<div class="charts">${charts.map(figure)}</div>`);
    this.#host.querySelectorAll("figure").forEach((element, at) => {
      const chart = charts[at];
      this.#canvases.push(new ChartCanvas(element, chart, view.kind, (place) => this.#drillOf(chart.places[place])));
    });
  }

  /** What a click on a place does, if it has a finer level. */
  #drillOf(place) {
    const { request, answer, onRequest } = this.#shown;
    const groupings = groupingsOf(answer);
    const steps = Object.entries(place.members).map(([level, member]) => ({ field: groupings[level].text, member }));
    const grouping = groupings[Object.keys(place.members).at(-1)];
    const [level] = finerLevels(grouping, answer);
    if (!level || !steps.every(({ member }) => isFilterable(member))) return null;
    return { label: level.label, go: () => onRequest(drilledDown(request, answer, steps, grouping, level)) };
  }
}
