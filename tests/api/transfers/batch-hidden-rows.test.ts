import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { HEADER, suppliers } from '../../support/spreadsheets';
import { upload } from '../../support/uploads';

const desk = useDesk();
const [FIRST, SECOND, THIRD, FOURTH] = suppliers(4);

async function workbookOf(rows, part, change) {
  const parts = unzipSync(await writeXlsx(rows).toBuffer());
  return zipSync({ ...parts, [part]: strToU8(change(strFromU8(parts[part]))) });
}
const withRows = (rows, attributes) =>
  workbookOf(rows, 'xl/worksheets/sheet1.xml', (xml) =>
    xml.replace(/<row r="(\d+)"/g, (tag, line) => `${tag} ${attributes[line] ?? ''}`),
  );

test('a row that a workbook hides or strikes out is paid only when confirmed, and stops no other', async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const struck = FOURTH.with(0, { value: FOURTH[0], textDecoration: { strikethrough: true } });
  const file = await withRows([[], HEADER, FIRST, FIRST, SECOND.with(3, 'ten'), [], THIRD, struck], {
    3: 'hidden="1"',
    4: 'hidden="0"',
    5: 'hidden="true"',
    7: 'ht="0" customHeight="1"',
  });
  const { rows, totals } = (await upload(admin, 'payment/batches/preview', file)).data;
  expect(rows.map(({ line, leftOut }) => [line, ...leftOut])).toEqual([
    [3, 'hidden'],
    [4],
    [5, 'hidden'],
    [7, 'hidden'],
    [8, 'hidden'],
  ]);
  expect(totals).toMatchObject([{ payments: 1 }]);

  const submit = (confirmHidden) => upload(admin, 'payment/batches', file, 'run.xlsx', { confirmHidden });
  expect((await submit('5')).code).toBe('batchHasErrors');
  expect((await submit('7')).data).toMatchObject({
    payments: 2,
    leftOut: [{ line: 3, leftOut: ['hidden'] }, { line: 5 }, { line: 8 }],
  });
});

test('a font that says nothing strikes nothing out', async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const file = await workbookOf([HEADER, FIRST], 'xl/styles.xml', (xml) =>
    xml.replace(/<fonts.*<\/fonts>/s, '<fonts count="1"><font/></fonts>'),
  );
  expect((await upload(admin, 'payment/batches/preview', file)).data.totals).toMatchObject([{ payments: 1 }]);
});

test('a hidden sheet pays nobody', async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const file = await workbookOf([HEADER, FIRST], 'xl/workbook.xml', (xml) =>
    xml.replace('<sheet ', '<sheet state="hidden" '),
  );
  expect((await upload(admin, 'payment/batches', file)).code).toBe('everyRowLeftOut');
});
