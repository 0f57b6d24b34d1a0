// AG Grid shares its width by numbers that are fixed beforehand, so it cuts a long figure beside a half-empty name.
import type { ColDef, Column, GridApi } from 'ag-grid-community';
import { useEffect, type RefObject } from 'react';
import { audit, auditTime, fromEvent, merge, Observable, timer } from 'rxjs';
import { shareWidth, type Claim } from './widths';

const NAME_LEAST_PX = 88;
const USUAL_PX = 90;
const [EARLY_MEASURES, SOON_MS, SELDOM_MS] = [4, 50, 1000];

type Widths = Map<string | null, number>;
type Wish = Omit<Claim, 'whole'>;

/**
 * Takes a column's `flex`, `width` and `minWidth` from the grid, to be weighed against what it holds. Its
 * `context` can give the `least` to which its text may be cut.
 */
export function fittable<R>({ flex = 1, width, minWidth, ...column }: ColDef<R>): ColDef<R> {
  const context: Wish = {
    least: NAME_LEAST_PX,
    flex: flex ?? 0,
    usual: width ?? minWidth ?? USUAL_PX,
    ...(column.context as Partial<Wish> | undefined),
  };
  return { ...column, context, initialWidth: context.usual };
}

/** While a grid is measured, its cells take the width of what they hold. */
export const MEASURABLE = {
  '&[data-measuring] :is(.ag-cell, .ag-header-cell)': { width: 'max-content !important' },
  '&[data-measuring=least] .ag-header-cell': { width: 'min-content !important' },
};

/** Widens each column's entry to its widest element. */
function measure(within: HTMLElement, selector: string, widest: Widths = new Map()): Widths {
  for (const cell of within.querySelectorAll(selector)) {
    const id = cell.getAttribute('col-id');
    widest.set(id, Math.max(widest.get(id) ?? 0, Math.ceil(cell.getBoundingClientRect().width)));
  }
  return widest;
}

/** Only free text may be cut short, since the pointer reveals it and half of it misleads nobody. */
function claimOf(
  column: Column,
  measured: Record<'cells' | 'controls' | 'headings' | 'words', Widths>,
): Claim {
  const widest = (kind: keyof typeof measured) => measured[kind].get(column.getColId()) ?? 0;
  const definition = column.getColDef();
  const wish = definition.context as Wish;
  const isFirm = wish.flex === 0 || definition.type === 'rightAligned';
  const least = Math.max(
    // The grid ignores every new width if one is below its own minimum.
    column.getMinWidth(),
    widest('words'),
    widest('controls'),
    Math.min(widest('cells'), isFirm ? Infinity : wish.least),
  );
  return {
    least,
    whole: Math.max(least, widest('cells')),
    usual: Math.max(wish.usual, widest('headings')),
    flex: wish.flex,
  };
}

function sizesOf(element: HTMLElement): Observable<void> {
  return new Observable((subscriber) => {
    const observer = new ResizeObserver(() => subscriber.next());
    observer.observe(element);
    return () => observer.disconnect();
  });
}

function changesIn(element: HTMLElement): Observable<void> {
  return new Observable((subscriber) => {
    const observer = new MutationObserver(() => subscriber.next());
    observer.observe(element, { subtree: true, childList: true, characterData: true });
    return () => observer.disconnect();
  });
}

/**
 * Keeps the columns as wide as the rows on screen need. They widen for a longer value and narrow only for another
 * filter, so that live figures do not make them shiver. Those in `dragged` keep the widths that the user gave them.
 */
export function useFittedColumns<R>(
  grid: GridApi<R> | undefined,
  frame: RefObject<HTMLElement | null>,
  dragged: ReadonlyMap<string, number>,
  isLoading: boolean,
): void {
  useEffect(() => {
    const element = frame.current;
    if (!grid || !element || isLoading) return;
    const cells: Widths = new Map();
    const controls: Widths = new Map();

    function fit(grid: GridApi<R>, element: HTMLElement) {
      const room = element.querySelector('.ag-grid-viewport')?.clientWidth;
      // A column that is being dragged would jump from under the pointer.
      if (!room || grid.isDestroyed() || element.querySelector('.ag-header:active')) return;
      element.dataset.measuring = 'whole';
      measure(element, '.ag-cell', cells);
      measure(element, '.ag-cell:has(svg, button)', controls);
      const headings = measure(element, '.ag-header-cell');
      element.dataset.measuring = 'least';
      const words = measure(element, '.ag-header-cell');
      delete element.dataset.measuring;

      const columns = grid.getAllDisplayedColumns();
      const claims = columns.map((column) => {
        const width = dragged.get(column.getColId());
        return width
          ? { least: width, whole: width, usual: width, flex: 0 }
          : claimOf(column, { cells, controls, headings, words });
      });
      const widths = shareWidth(claims, room);
      grid.setColumnWidths(columns.map((key, at) => ({ key, newWidth: widths[at] ?? USUAL_PX })));
    }

    // Cells are drawn over a few frames after their rows arrive. What changes after that is measured seldom.
    let times = 0;
    const fitting = merge(
      merge(sizesOf(element), fromEvent(document.fonts, 'loadingdone')).pipe(auditTime(SOON_MS)),
      changesIn(element).pipe(audit(() => timer(times++ < EARLY_MEASURES ? SOON_MS : SELDOM_MS))),
    ).subscribe(() => fit(grid, element));
    return () => fitting.unsubscribe();
  }, [grid, frame, dragged, isLoading]);
}
