import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { HOUR_MS } from '#shared/calendar/date';
import { date, rate } from '#shared/contract/fields';
import { isCurrency } from '#shared/money/currency';
import type { ReferenceDay, ReferenceFile } from '#gateway/modules/market/rate-sources/index';
import { decodeText } from '#gateway/platform/files/decode';
import { readXml } from '#gateway/platform/files/xml';
import { httpDownloader } from '../lists/http-downloader.js';
import { alsoReaching, type Reach } from '../outbound.js';

const MAX_UNZIPPED_BYTES = 20 * 1024 * 1024;

type Row = [day: string, rates: [currency: string, rate: string][]];

function xmlRows(content: Buffer): Row[] {
  return readXml({ name: 'The file', contentType: 'application/xml', content })
    .all('Envelope/Cube/Cube')
    .map((day) => [
      day.attribute('time'),
      day.all('Cube').map((each) => [each.attribute('currency'), each.attribute('rate')]),
    ]);
}

function csvRows(text: string): Row[] {
  const [heading = [], ...lines] = Papa.parse<string[]>(text, {
    delimiter: ',',
    skipEmptyLines: true,
    transform: (cell) => cell.trim(),
  }).data;
  if (heading[0] !== 'Date') return [];
  return lines.map((cells) => {
    if (cells.length !== heading.length) throw new Error(`the row of ${cells[0]?.slice(0, 10)} is cut short`);
    return [cells[0] ?? '', heading.map((currency, index) => [currency, cells[index] ?? ''])];
  });
}

function unzipped(content: Buffer): Buffer {
  if (content.toString('latin1', 0, 2) !== 'PK') return content;
  const files = unzipSync(content, {
    filter: (file) => file.name.endsWith('.csv') && file.originalSize <= MAX_UNZIPPED_BYTES,
  });
  return Buffer.from(Object.values(files)[0] ?? []);
}

/** Reads the XML of one day or many, or the history's CSV, zipped or not. One bad value refuses the whole file. */
export function readEcbFile(file: Buffer): ReferenceDay[] {
  const content = unzipped(file);
  const text = decodeText(content).trim();
  const days = (text.startsWith('<') ? xmlRows(content) : csvRows(text)).map(([day, cells]) => {
    if (!date.safeParse(day).success) throw new Error(`"${day.slice(0, 20)}" is not a date`);
    const rates = cells.filter(([currency, value]) => isCurrency(currency) && value !== 'N/A');
    const bad = rates.find(([, value]) => !rate.safeParse(value).success);
    if (bad || rates.length === 0)
      throw new Error(`${day} has no readable rate for ${bad?.[0] ?? 'any currency'}`);
    return { day, perEuro: Object.fromEntries(rates) };
  });
  if (days.length === 0) throw new Error('the file holds no reference rates');
  return [...new Map(days.map((each) => [each.day, each])).values()];
}

/** There is no default address, so nothing is fetched unless the operator names one. */
export function ecbRates(
  addresses: { daily?: string; history?: string },
  reach: Reach = {},
): ReferenceFile[] {
  const download = (address: string) => httpDownloader(alsoReaching(address, reach))(address);
  const file = (name: string, everyMs: number, address: string | undefined) =>
    address ? [{ name, everyMs, fetch: async () => readEcbFile(await download(address)) }] : [];
  return [
    ...file('ECB daily rates', HOUR_MS, addresses.daily),
    ...file('ECB history', 24 * HOUR_MS, addresses.history),
  ];
}
