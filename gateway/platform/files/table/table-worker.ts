import { parentPort, workerData } from 'node:worker_threads';
import { Unreadable, type Workbook } from './table.js';

const { bytes, isXlsx, maxRows } = workerData as { bytes: Uint8Array; isXlsx: boolean; maxRows: number };

async function read(): Promise<Workbook> {
  const content = Buffer.from(bytes);
  const workbook = isXlsx
    ? await (await import('./read-xlsx.js')).readXlsx(content)
    : (await import('./read-csv.js')).readCsv(content);
  // Enough is kept for the caller to see that there are too many.
  return { ...workbook, sheets: workbook.sheets.map((rows) => rows.slice(0, maxRows + 100)) };
}

parentPort?.postMessage(
  await read().catch((error: unknown) => (error instanceof Unreadable ? error.message : 'it is damaged')),
);
