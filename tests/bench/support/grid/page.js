// The same rows, columns, theme and updates in two grids: the console's, with only its socket replaced, and a bare one.
import { ThemeProvider } from '@mui/material/styles';
import { createGrid } from 'ag-grid-community';
import { createElement as h } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { BehaviorSubject, map, startWith, Subject } from 'rxjs';
import { ServicesContext } from '#console/platform/hooks/context';
import { useFrames } from '#console/platform/hooks/use-feed';
import { connectionChanged } from '#console/platform/state/live';
import { sessionLoaded } from '#console/platform/state/session';
import { browserServices, createStore } from '#console/platform/store';
import { columnsFor } from '#console/ui/grid/columns';
import { gridThemeOf } from '#console/ui/grid/grid-setup';
import { LiveGrid, REDRAW_EVERY_MS } from '#console/ui/grid/LiveGrid';
import { Reads } from '#console/ui/Reads';
import { PLAIN_COLOURS, themeFor } from '#console/ui/theme';

const ROWS = 10_000;
const UPDATES_PER_MS = 20;
const SEND_EVERY_MS = 20;
const WARM_UP_MS = 2000;
const MEASURE_MS = 5000;

const { document, requestAnimationFrame } = globalThis;
const container = document.getElementById('root');
const theme = themeFor(PLAIN_COLOURS, 'dark', true);
const column = columnsFor();
const columns = [
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.pair('currencyPair'),
  column.money('amount', 'Amount', () => 'AUD'),
  column.number('market', 'Market'),
  column.number('pipsAway', 'Pips away', { sort: 'asc' }),
];

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

function rowAt(index) {
  return {
    id: String(index),
    referenceNo: `OR-${index}`,
    companyName: `Client ${index % 400}`,
    currencyPair: 'AUDUSD',
    amount: `${1000 + index}.00`,
    market: (0.65 + random() / 1000).toFixed(5),
    pipsAway: (index / 10 + random()).toFixed(1),
  };
}

const rows = Array.from({ length: ROWS }, (_, index) => rowAt(index));

/** Each variant draws the rows, and returns the function that takes updates. */
const VARIANTS = {
  bare() {
    const grid = createGrid(container, {
      theme: gridThemeOf(theme),
      context: {},
      columnDefs: columns,
      defaultColDef: { flex: 1, cellDataType: false },
      getRowId: ({ data }) => data.id,
      rowData: rows,
      asyncTransactionWaitMillis: REDRAW_EVERY_MS,
    });
    return (update) => grid.applyTransactionAsync({ update });
  },

  console() {
    const updates$ = new Subject();
    const frameOf = (upserts, to) => ({
      kind: to === 0 ? 'snapshot' : 'delta',
      from: to - 1,
      to,
      upserts,
      removals: [],
    });
    const services = browserServices('staff');
    services.transport = {
      ...services.transport,
      connected$: new BehaviorSubject(true),
      frames: () => updates$.pipe(startWith(rows), map(frameOf)),
    };
    const store = createStore(services);
    store.dispatch(sessionLoaded({ tenant: { timeZone: 'Australia/Sydney' }, profile: null }));
    store.dispatch(connectionChanged(true));

    const Grid = () =>
      h(LiveGrid, { name: 'Orders', columns, empty: '', changes$: useFrames({ name: 'orders' }, {}) });
    createRoot(container).render(
      h(
        Provider,
        { store },
        h(ServicesContext, { value: services }, h(ThemeProvider, { theme }, h(Reads, null, h(Grid)))),
      ),
    );
    return (update) => updates$.next(update);
  },
};

const nextFrame = () => new Promise(requestAnimationFrame);
const shown = () => document.querySelector('.ag-row [col-id=market]')?.textContent;

async function countFrames(forMs) {
  const [start, seen] = [performance.now(), new Set()];
  let frames = 0;
  for (; performance.now() - start < forMs; frames++) {
    await nextFrame();
    seen.add(shown());
  }
  if (seen.size < 2) throw new Error('The grid did not show its updates');
  return (frames * 1000) / (performance.now() - start);
}

globalThis.framesPerSecond = async (variant) => {
  const send = VARIANTS[variant]();
  for (let waited = 0; !shown() && waited < 600; waited++) await nextFrame();

  // A page that falls behind gets all that it missed, so a slow grid cannot lighten its own load.
  const start = performance.now();
  let sent = 0;
  const load = setInterval(() => {
    const due = Math.floor((performance.now() - start) * UPDATES_PER_MS);
    send(Array.from({ length: due - sent }, () => rowAt((sent++ * 7919) % ROWS)));
  }, SEND_EVERY_MS);
  await countFrames(WARM_UP_MS);
  return countFrames(MEASURE_MS).finally(() => clearInterval(load));
};
