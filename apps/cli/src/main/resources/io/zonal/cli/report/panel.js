// Builds each panel: a field for each column, and the prediction. A user's text is only ever set as text.

const LEVEL = 0.9;
const OPEN_FIELDS = 12;
const DAY = 86400e3;
const YEAR = 365.2425 * DAY;
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const PART_NAMES = { TREND: "trend", SEASON: "time of year", WEEKDAY: "weekday", HOUR: "hour" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const shown = (value) => (Math.abs(value) >= 1000 ? value.toFixed(0) : String(Number(value.toPrecision(4))));

// A field has the places in the coding that it fills, and reads a value for each.
function numberField(name, place, start, range, gaps) {
  const input = element("input", { type: "number", step: "any", placeholder: "a gap", value: Number(start.toPrecision(6)) });
  const slider = element("input", { type: "range", step: "any", min: range[0], max: range[1], value: start, ariaLabel: name });
  slider.addEventListener("input", () => (input.value = shown(slider.valueAsNumber)));
  input.addEventListener("input", () => (slider.value = input.value));
  const read = () => [gaps.includes(input.valueAsNumber) ? NaN : input.valueAsNumber];
  return { name, places: [place], controls: [input, slider], read };
}

function levelField(name, place, { names, rows }) {
  const options = [...names, "(any other)", "(a gap)"].map((text) => element("option", {}, text));
  const select = element("select", {}, ...options);
  select.selectedIndex = rows.indexOf(rows.reduce((most, count) => Math.max(most, count)));
  const read = () => [select.selectedIndex > names.length ? NaN : select.selectedIndex];
  return { name, places: [place], controls: [select], read };
}

function dateField(coding, { column, parts }, places) {
  const trend = places[parts.indexOf("TREND")];
  const middle = trend === undefined ? 2000 : sum(coding.ranges[trend]) / 2;
  // The trend of a time without a date is its hour.
  const isTime = middle < 100;
  const start = new Date(isTime ? (middle * DAY) / 24 : Math.round(((middle - 1970) * YEAR) / DAY) * DAY).toISOString();
  const input = element("input", isTime ? { type: "time", value: start.slice(11, 16) } : { type: "datetime-local", value: start.slice(0, 16) });
  const read = () => {
    const date = new Date(input.valueAsNumber);
    const hours = (((input.valueAsNumber % DAY) + DAY) % DAY) / (DAY / 24);
    const length = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate();
    return parts.map((part, k) => {
      if (Number.isNaN(hours) || part === "HOUR") return hours;
      if (part === "TREND") return isTime ? hours : 1970 + input.valueAsNumber / YEAR;
      if (part === "SEASON") return date.getUTCMonth() + (date.getUTCDate() - 1) / length;
      const names = coding.columns[places[k]].levels?.names ?? [];
      const position = names.indexOf(WEEKDAYS[date.getUTCDay()]);
      return position < 0 ? names.length : position;
    });
  };
  return { name: column, places, controls: [input], read };
}

// Returns a field for each column that the prediction or its interval depends on.
function fieldsOf({ coding, model, calibration }) {
  const ofNoise = (calibration?.noise?.scorecards ?? []).map((card) => card.column - 1 - model.bases.length);
  const used = new Set([...model.scorecards.map((card) => card.column), ...ofNoise]);
  const names = coding.columns.map((column) => column.name);
  const dates = coding.dates
    .filter((date) => date.form !== "NUMBERS")
    .map((date) => ({ ...date, parts: date.parts.filter((part) => names.includes(`${date.column} (${PART_NAMES[part]})`)) }))
    .map((date) => dateField(coding, date, date.parts.map((part) => names.indexOf(`${date.column} (${PART_NAMES[part]})`))));
  const codes = (coding.missingValues ?? []).map(Number);
  const others = coding.columns.flatMap(({ name, numbers, levels }, place) => {
    if (!used.has(place) || dates.some((date) => date.places.includes(place))) return [];
    if (levels) return [levelField(name, place, levels)];
    const far = coding.farValues.find((each) => each.column === name)?.values ?? [];
    const source = coding.dates.find((date) => name === `${date.column} (trend)`)?.column ?? name;
    const range = coding.ranges[place];
    return [numberField(source, place, numbers.fill ?? sum(range) / 2, range, [...codes, ...far])];
  });
  const offsets = coding.offsets.map(({ name, exposure }, k) =>
    numberField(name, names.length + k, exposure ? 1 : 0, exposure ? [0.01, 2] : [-1, 1], codes),
  );
  return [...dates.filter((date) => date.places.some((place) => used.has(place))), ...others, ...offsets];
}

// Returns the prediction, how sure it is, and what the parts add up to.
function sentences({ target, classes, model }, { means, likeliest, own, range, score, base }) {
  const scale = model.family === "gaussian" ? "the prediction" : isLogarithmic(model) ? "its logarithm" : "the log odds";
  const chances = [...classes.keys()].sort((c, d) => means[d] - means[c]).slice(0, 3);
  return [
    classes.length
      ? `${target} = ${classes[likeliest]} (${chances.map((c) => `${classes[c]}: ${(100 * means[c]).toFixed(1)}%`).join(", ")})`
      : `${target} = ${shown(means[0])}`,
    !range ? "" : classes.length ? `Plausible at 90%: ${range.join(", ")}` : `90% interval: ${range.map(shown).join(" to ")}`,
    `A base of ${shown(base)} and the parts below add up to ${shown(score)}, ${scale}${classes.length ? ` of ${classes[own]}` : ""}.`,
  ];
}

function build(panel) {
  const file = JSON.parse(panel.dataset.model);
  const order = JSON.parse(panel.dataset.order).columns;
  const { columns, offsets, fillsGaps } = file.coding;
  const rank = (field) => Math.min(...field.places.map((place) => (columns[place] ? order.indexOf(columns[place].name) : -1)));
  const fields = fieldsOf(file).sort((one, other) => rank(one) - rank(other));
  const lines = fields.map(({ name, controls }) => {
    const [bar, figure] = [element("span", { className: "bar" }), element("span", { className: "part" })];
    const row = element("label", {}, element("span", { className: "name" }, name), element("span", { className: "controls" }, ...controls));
    row.append(element("span", { className: "track" }, bar), figure);
    return { row, bar, figure };
  });
  const rows = lines.map((line) => line.row);
  const answer = element("output", {});
  panel.replaceChildren(answer, ...rows.slice(0, OPEN_FIELDS));
  if (rows.length > OPEN_FIELDS) {
    panel.append(element("details", {}, element("summary", {}, "The other columns"), ...rows.slice(OPEN_FIELDS)));
  }

  // The scale of the bars never shrinks, so a part that grows is seen to.
  let largest = Number.MIN_VALUE;
  const update = () => {
    const values = [...columns, ...offsets].map(() => 0);
    for (const field of fields) field.read().forEach((value, k) => (values[field.places[k]] = value));
    const isUnfit = (place) =>
      place < columns.length
        ? !fillsGaps && Number.isNaN(values[place])
        : Number.isNaN(values[place]) || (offsets[place - columns.length].exposure && values[place] <= 0);
    const unfit = fields.find((field) => field.places.some(isUnfit));
    const result = unfit ? null : scored(file, values, LEVEL);
    const parts = fields.map((field) => (result ? sum(field.places.map((place) => result.parts[place])) : 0));
    const texts = result ? sentences(file, result) : [`This model cannot score that ${unfit.name}.`];
    answer.replaceChildren(...texts.map((text) => element("span", {}, text)));
    answer.dataset.result = JSON.stringify({ ...result, parts: fields.map((field, k) => [field.name, parts[k]]) });
    largest = Math.max(largest, ...parts.map(Math.abs));
    lines.forEach(({ bar, figure }, k) => {
      const width = (50 * Math.abs(parts[k])) / largest;
      bar.className = parts[k] < 0 ? "bar down" : "bar";
      Object.assign(bar.style, { width: `${width}%`, marginLeft: `${parts[k] < 0 ? 50 - width : 50}%` });
      figure.textContent = (parts[k] > 0 ? "+" : "") + shown(parts[k]);
    });
  };
  panel.addEventListener("input", update);
  update();
}

document.querySelectorAll(".panel").forEach(build);
