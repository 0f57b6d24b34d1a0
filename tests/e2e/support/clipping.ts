export const LAPTOP = { width: 1280, height: 800 };

/** Grids fit their columns on a timer, so what counts is whether the screen comes right, and not how soon. */
const COMES_RIGHT_WITHIN_MS = 20_000;

/** In the page: what is cut off, covered or wrapped, once it has had the time to be put right. */
async function clippedParts(patienceMs) {
  const FIGURE = /\d\.\d{2}|\d [A-Z]{3}\b/;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const isCut = (each) => each.scrollWidth > each.clientWidth + 1;
  const words = (each) => each.textContent.slice(0, 60);

  function inGrid(grid) {
    const name = grid.closest('[role=region]').ariaLabel;
    const viewport = grid.querySelector('.ag-grid-viewport');
    // The columns of a report or of an uploaded file are the user's, and can be any number. The two lists that
    // are matched stand side by side, and keep their figures first.
    const mayScroll = /^(Report on|Rows of|Open (bank|book)) /.test(name);
    const hidden = mayScroll ? 0 : viewport.scrollWidth - viewport.clientWidth;
    // A sentence may be cut, and shows when it is pointed at. A figure, a status, a button or a heading may not.
    const mustBeWhole = (cell) =>
      cell.matches('.ag-right-aligned-cell, :has(button, svg)') ||
      (FIGURE.test(cell.textContent) && !/[a-z]{3}/.test(cell.textContent));
    const cut = [...all('.ag-cell', grid).filter(mustBeWhole), ...all('.ag-header-cell-text', grid)].filter(
      (cell) => isCut(cell) || all('.ag-cell-value', cell).some(isCut),
    );
    return [
      ...(hidden > 1 ? [`${hidden} px of ${name} are covered or out of view`] : []),
      ...cut.slice(0, 3).map((cell) => `"${words(cell)}" is cut off in ${name}`),
    ];
  }

  function outsideGrids() {
    const hidesOverflow = (each) => isCut(each) && getComputedStyle(each).overflowX !== 'visible';
    return all('main, main *:not(.ag-root-wrapper *, input, textarea, legend, fieldset)')
      .filter(
        (each) => !each.matches('.ag-root-wrapper') && hidesOverflow(each) && FIGURE.test(each.textContent),
      )
      .map((each) => `figures are cut off in "${words(each)}"`);
  }

  function inTiles() {
    const tiles = all('[aria-label="Cost rates"] > *');
    const wrapped = tiles.filter((tile) => tile.offsetTop !== tiles[0].offsetTop);
    return [
      ...wrapped.map((tile) => `the tile of ${tile.dataset.pair} has wrapped`),
      ...tiles.filter(isCut).map((tile) => `the tile of ${tile.dataset.pair} is cut off`),
    ];
  }

  for (let waitedMs = 0; ; waitedMs += 50) {
    const found = [...all('.ag-root-wrapper').flatMap(inGrid), ...outsideGrids(), ...inTiles()];
    if (found.length === 0 || waitedMs >= patienceMs) return found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export const clippingOn = (page, patienceMs = COMES_RIGHT_WITHIN_MS) =>
  page.evaluate(clippedParts, patienceMs);
