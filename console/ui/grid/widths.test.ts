import { expect, test } from 'vitest';
import { shareWidth } from './widths';

const figure = (whole, usual = whole) => ({ least: whole, whole, usual, flex: 0 });
const name = (whole, flex = 1) => ({ least: Math.min(80, whole), whole, usual: 100, flex });

test('with room to spare, columns take their usual widths and share the rest by flex', () => {
  // 130 + 100 + 150 leaves 120, which goes 40 and 80.
  expect(shareWidth([figure(90, 130), name(60), name(150, 2)], 500)).toEqual([130, 140, 230]);
});

test('a column gives up its usual width before another is cut', () => {
  // 90 + 60 + 150 leaves 20, and the first two each lack 40.
  expect(shareWidth([figure(90, 130), name(60), name(150)], 320)).toEqual([100, 70, 150]);
});

test('the longest names are cut first, and a figure never', () => {
  // 500 less the figure and the short name leaves 210 for the two long ones.
  expect(shareWidth([figure(200), name(90), name(300), name(150)], 500)).toEqual([200, 90, 105, 105]);
});

test('what cannot fit scrolls, with whole figures and names at their usual width', () => {
  expect(shareWidth([figure(200), figure(150), name(300)], 400)).toEqual([200, 150, 100]);
});
