import { parentPort, workerData } from 'node:worker_threads';
import type { TableReading } from './formats/table-layout.js';
import { readStatements } from './read.js';

const { bytes, reading } = workerData as { bytes: Uint8Array; reading: TableReading };

parentPort?.postMessage(await readStatements(Buffer.from(bytes), reading));
