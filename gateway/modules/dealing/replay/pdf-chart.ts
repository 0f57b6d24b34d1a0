import { frameAt, gapsIn, rangeOf } from '#shared/modules/dealing/replay/frames';
import { rateDecimals } from '#shared/money/pair';
import { INK, MARGIN, MUTED, RULE, type BrandedPdf } from '#gateway/platform/files/pdf';
import type { Copy } from './copies.js';

const [HEIGHT, AXIS_WIDTH, LEGEND_HEIGHT, FONT_SIZE] = [190, 52, 16, 7.5];
const [RULES, MARK_ROWS, MARK_ROW_HEIGHT, MARK_WIDTH] = [4, 3, 10, 34];
const COLOURS = { bid: '#1565c0', ask: '#b45309', mid: '#1565c0', level: '#7b1fa2', gap: '#eceff3' };

interface Labels extends Record<'bid' | 'ask' | 'mid' | 'level' | 'gap', string> {
  time(atMs: number): string;
}

/** Events that are too close to tell apart share a mark, with the first and last of their numbers. */
function marksOf(copy: Copy, xOf: (index: number) => number) {
  const marks: { x: number; first: number; last: number }[] = [];
  copy.events.forEach(({ at }, place) => {
    const [index, open] = [frameAt(copy, at), marks.at(-1)];
    if (index === undefined) return;
    if (open && xOf(index) - open.x < MARK_WIDTH / MARK_ROWS) open.last = place + 1;
    else marks.push({ x: xOf(index), first: place + 1, last: place + 1 });
  });
  return marks;
}

/** Draws nothing when no frame has a price. */
export function drawChart({ document, width }: BrandedPdf, copy: Copy, labels: Labels): void {
  const { frames, level } = copy;
  const range = rangeOf(frames, level);
  if (!range) return;
  const decimals = rateDecimals(copy.currencyPair);
  const room = Math.max((range.high - range.low) * 0.08, 2 * 10 ** -decimals);
  const [low, high] = [range.low - room, range.high + room];
  const [legendTop, right] = [document.y + 6, MARGIN + width - AXIS_WIDTH];
  const top = legendTop + LEGEND_HEIGHT + MARK_ROWS * MARK_ROW_HEIGHT;
  const xOf = (index: number) => MARGIN + ((right - MARGIN) * index) / frames.length;
  const yOf = (rate: number) => top + (HEIGHT * (high - rate)) / (high - low);
  const write = (text: string, x: number, y: number, colour = MUTED) =>
    document.fillColor(colour).text(text, x, y, { lineBreak: false });
  const across = (rate: number) => document.moveTo(MARGIN, yOf(rate)).lineTo(right, yOf(rate));
  document.weight('regular').fontSize(FONT_SIZE);

  const gaps = gapsIn(frames);
  for (const [first, last] of gaps)
    document.rect(xOf(first), top, xOf(last + 1) - xOf(first), HEIGHT).fill(COLOURS.gap);
  for (let rule = 0; rule <= RULES; rule++) {
    const rate = Number((low + ((high - low) * rule) / RULES).toFixed(decimals));
    across(rate).lineWidth(0.5).stroke(RULE);
    write(rate.toFixed(decimals), right + 5, yOf(rate) - 6);

    const index = Math.round(((frames.length - 1) * rule) / RULES);
    const time = labels.time(frames[index]?.atMs ?? 0);
    write(time, xOf(index) - (document.widthOfString(time) * rule) / RULES, top + HEIGHT + 5);
  }

  const lines = frames.some(({ bid }) => bid !== undefined) ? (['ask', 'bid'] as const) : (['mid'] as const);
  for (const line of lines) {
    frames.forEach(({ [line]: rate }, index) => {
      if (rate === undefined) return;
      document[frames[index - 1]?.[line] === undefined ? 'moveTo' : 'lineTo'](xOf(index), yOf(rate));
      document.lineTo(xOf(index + 1), yOf(rate));
    });
    document.lineWidth(0.8).stroke(COLOURS[line]);
  }
  if (range.holdsLevel) across(Number(level)).dash(4, { space: 3 }).stroke(COLOURS.level).undash();

  marksOf(copy, xOf).forEach(({ x, first, last }, place) => {
    const y = legendTop + LEGEND_HEIGHT + (place % MARK_ROWS) * MARK_ROW_HEIGHT;
    document
      .moveTo(x, y + 2)
      .lineTo(x, top + HEIGHT)
      .lineWidth(0.4)
      .stroke(INK);
    write(first === last ? String(first) : `${first}–${last}`, x + 2, y, INK);
  });

  let x = MARGIN;
  const keys = [...lines, range.holdsLevel && ('level' as const), gaps.length > 0 && ('gap' as const)];
  for (const key of keys.filter((each) => each !== false)) {
    const thickness = key === 'gap' ? 8 : 2;
    document.rect(x, legendTop + 6 - thickness / 2, 12, thickness).fill(COLOURS[key]);
    write(labels[key], x + 16, legendTop);
    x += 30 + document.widthOfString(labels[key]);
  }
  document.x = MARGIN;
  document.y = top + HEIGHT + 16;
}
