// Runs every `*.bench.js` in this folder, or those named: `npm run bench -- rates`.
// Each exports `measure()`, which gives figures: `{ name, unit, value, baseline: { name, value }, target }`.
// A target is one of `{ atMost }`, `{ ratioAtMost }` and `{ ratioAtLeast }`, where the ratio is value to baseline.
import fs from 'node:fs';
import os from 'node:os';

const SUFFIX = '.bench.js';
const known = fs
  .readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;

const unknown = wanted.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark "${unknown.join('", "')}". Choose from: ${known.join(', ')}.`);
  process.exit(1);
}

const brief = (value) => Number(value.toPrecision(3));

function judge({ unit, value, baseline, target: { atMost, ratioAtMost, ratioAtLeast } }) {
  const ratio = value / baseline.value;
  if (atMost !== undefined) return { ratio, goal: `at most ${atMost} ${unit}`, met: value <= atMost };
  if (ratioAtMost !== undefined)
    return { ratio, goal: `ratio at most ${ratioAtMost}`, met: ratio <= ratioAtMost };
  return { ratio, goal: `ratio at least ${ratioAtLeast}`, met: ratio >= ratioAtLeast };
}

console.log(
  `Node ${process.versions.node}, ${os.availableParallelism()} cores, load ${brief(os.loadavg()[0])}`,
);
for (const name of wanted) {
  const { measure } = await import(`./${name}${SUFFIX}`);
  for (const figure of await measure()) {
    const { ratio, goal, met } = judge(figure);
    console.log(`\n${figure.name}: ${brief(figure.value)} ${figure.unit}`);
    console.log(`  baseline  ${brief(figure.baseline.value)} ${figure.unit} (${figure.baseline.name})`);
    console.log(`  ratio     ${brief(ratio)}`);
    console.log(`  target    ${goal}: ${met ? 'met' : 'MISSED'}`);
    if (!met) process.exitCode = 1;
  }
}
