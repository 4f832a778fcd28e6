// Scores a row by a model's file. A row has a value for each column of the coding: a number, a level's position, or NaN for a gap.

const STRETCHES = 12;
const SHORTEST = 1e-9;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (values, weights) => sum(values.map((value, k) => value * weights[k]));
const clip = (value, [least, largest]) => Math.max(least, Math.min(largest, value));
const held = (model, indices) => indices.map((index, a) => clip(index, model.ranges[a]));
const isLogarithmic = (model) => ["poisson", "tweedie", "gamma"].includes(model.family);

function pointsOf(card, value) {
  return card.points.map((points, a) => {
    const knots = card.knots;
    if (Number.isNaN(value) || !knots.length) return points.at(Number.isNaN(value) ? -1 : value);
    const inside = clip(value, [knots[0], knots.at(-1)]);
    const low = knots.findLastIndex((knot) => knot <= inside);
    const share = low + 1 < knots.length ? (inside - knots[low]) / (knots[low + 1] - knots[low]) : 0;
    return points[low] + share * (points[low + 1] - points[low]) + (card.bent[a] ? 0 : card.slopes[a] * (value - inside));
  });
}

function indicesOf(model, values) {
  const points = model.scorecards.map((card) => pointsOf(card, values[card.column]));
  return model.bases.map((base, a) => base + sum(points.map((each) => each[a])));
}

function activated(link, x) {
  const c = clip(x, [-2, 2]);
  return link.activation === "swish" ? x * (c / 4 + 0.5) : c - (c * Math.abs(c)) / 4;
}

// Returns the sums of both layers of the link, and its outputs.
function network(model, indices) {
  const link = model.link;
  const through = (layer, inputs) => layer.map((weights) => dot(inputs, weights) + weights.at(-1));
  const units = (sums) => sums.map((x) => activated(link, x));
  const inputs = link.first.length ? held(model, indices) : indices;
  const first = through(link.first, inputs);
  const second = through(link.second, units(first));
  const outputs = through(link.last, units(second)).map((output, c) => output + dot(inputs, link.skip[c]));
  return { indices, inputs, first, second, outputs };
}

function meansOf(model, outputs) {
  if (model.family === "multinomial") {
    const odds = outputs.map((output) => Math.exp(Math.max(-30, output - Math.max(...outputs))));
    return odds.map((each) => each / sum(odds));
  }
  if (model.family === "binomial") return [1 / (1 + Math.exp(-clip(outputs[0], [-30, 30])))];
  return isLogarithmic(model) ? [Math.exp(clip(outputs[0], [-300, 300]))] : outputs;
}

// The logarithm of the sum of the exponentials of all outputs but one.
function ofOthers(outputs, own) {
  const others = outputs.filter((_, c) => c !== own);
  const top = Math.max(...others);
  return top + Math.log(sum(others.map((output) => Math.exp(output - top))));
}

const scoreOf = (outputs, own) => (outputs.length === 1 ? outputs[0] : outputs[own] - ofOthers(outputs, own));

// The slope of the score in each output. Another class weighs as the logarithmic mean of its shares at both ends.
function outputSlopes(from, to, own) {
  if (from.length === 1) return [1];
  const [before, after] = [from, to].map((outputs) => outputs.map((output) => output - ofOthers(outputs, own)));
  const shares = from.map((_, c) => {
    const distance = Math.max(SHORTEST, Math.abs(after[c] - before[c]));
    return c === own ? 0 : (Math.exp(Math.max(before[c], after[c])) * -Math.expm1(-distance)) / distance;
  });
  return shares.map((share, c) => (c === own ? 1 : -share / sum(shares)));
}

// The mean gradient along the path from the typical row's indices. On each stretch, each unit takes the slope of its chord.
function pathGradient(model, indices, own) {
  const link = model.link;
  const back = (slopes, layer, j) => sum(slopes.map((slope, h) => slope * layer[h][j]));
  const chord = (x, y) => {
    const move = Math.abs(y - x) > SHORTEST ? y - x : SHORTEST;
    return (activated(link, x + move) - activated(link, x)) / move;
  };
  const along = (step) => network(model, model.bases.map((base, a) => base + ((indices[a] - base) * step) / STRETCHES));
  const gradient = indices.map(() => 0);
  for (let step = 0; step < STRETCHES; step++) {
    const [from, to] = [along(step), along(step + 1)];
    const ofOutputs = outputSlopes(from.outputs, to.outputs, own);
    const ofSecond = from.second.map((x, h) => back(ofOutputs, link.last, h) * chord(x, to.second[h]));
    const ofFirst = from.first.map((x, h) => back(ofSecond, link.second, h) * chord(x, to.first[h]));
    from.indices.forEach((index, a) => {
      const free = to.indices[a] === index ? 1 : (to.inputs[a] - from.inputs[a]) / (to.indices[a] - index);
      gradient[a] += ((back(ofFirst, link.first, a) + back(ofOutputs, link.skip, a)) * free) / STRETCHES;
    });
  }
  return gradient;
}

// The variance that the unknown and far cells of a row add to its score.
function doubtOf(calibration, values) {
  return sum(
    calibration.doubts.map(({ column, variance, least, largest, isNumber }) => {
      const beyond = Math.max(0, least - values[column], values[column] - largest);
      if (Number.isNaN(beyond) || (beyond > 0 && (!isNumber || least === largest))) return variance;
      return beyond === 0 ? 0 : variance * ((4 * beyond) / (largest - least)) ** 2;
    }),
  );
}

const positionOf = (scores, chance) => Math.floor(chance * (scores.length + 1) + 1e-9) - 1;

function intervalOf({ model, calibration }, values, mean, level) {
  const { scores, limits, noise } = calibration;
  const outer = positionOf(scores, (1 - level) / 2);
  if (outer < 0) return null;
  const features = [mean, ...indicesOf(model, values), ...values];
  const size = noise ? meansOf(noise, network(noise, held(noise, indicesOf(noise, features))).outputs)[0] : 1;
  const slope = model.family === "gaussian" ? 1 : isLogarithmic(model) ? mean : mean * (1 - mean);
  const error = Math.hypot(size / Math.sqrt(2 / Math.PI), slope * Math.sqrt(doubtOf(calibration, values)));
  const [lower, upper] = [scores[outer], scores.at(-1 - outer)].map((score) => clip(mean + error * score, limits));
  return [Math.min(mean, lower), Math.max(mean, upper)];
}

function plausibleOf({ classes, calibration }, values, probabilities, level) {
  const outer = positionOf(calibration.scores, 1 - level);
  if (outer < 0) return null;
  const powers = probabilities.map((p) => p ** (1 / Math.sqrt(1 + (Math.PI * doubtOf(calibration, values)) / 8)));
  const chances = probabilities.map((p, c) => Math.max(p, powers[c] / sum(powers)));
  const least = Math.min(calibration.scores[outer], Math.max(...chances));
  const positions = [...classes.keys()].filter((c) => chances[c] >= least);
  return positions.sort((c, d) => probabilities[d] - probabilities[c]).map((c) => classes[c]);
}

// Returns the mean or the probabilities, the interval or the plausible classes, and a part for each value.
function scored(file, values, level) {
  const { model, coding, classes, calibration } = file;
  const parts = values.map(() => 0);
  coding.offsets.forEach(({ exposure }, k) => {
    const place = coding.columns.length + k;
    parts[place] = exposure ? Math.log(values[place]) : values[place];
  });
  const indices = indicesOf(model, values);
  const outputs = network(model, indices).outputs.map((output) => output + sum(parts));
  const found = meansOf(model, outputs);
  const means = classes.length === 2 && found.length === 1 ? [1 - found[0], found[0]] : found;
  const likeliest = means.indexOf(Math.max(...means));
  const own = classes.length > 2 ? likeliest : 1;
  const gradient = pathGradient(model, indices, own);
  for (const card of model.scorecards) parts[card.column] = dot(gradient, pointsOf(card, values[card.column]));
  const base = scoreOf(network(model, model.bases).outputs, own);
  const range = calibration && (classes.length ? plausibleOf(file, values, means, level) : intervalOf(file, values, means[0], level));
  return { means, likeliest, own, range, score: scoreOf(outputs, own), base, parts };
}
