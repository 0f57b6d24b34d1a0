import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const PDF = Buffer.from('%PDF-1.4\n1 0 obj<<>>endobj\ntrailer<<>>\n%%EOF\n');
const canReadPdfs = !spawnSync('pdftotext', ['-v']).error;
const textOf = (pdf) => spawnSync('pdftotext', ['-layout', '-', '-'], { input: pdf }).stdout.toString();

async function withDeposit() {
  const { admin } = await newClient(desk);
  const { id } = await admin.post('payment/deposits', { currencyCode: 'AUD', amount: '5' });
  function upload(...files) {
    const form = new FormData();
    for (const [name, content] of files)
      form.append('files', new Blob([content], { type: 'application/pdf' }), name);
    return admin.send('POST', `payment/deposits/${id}/files`, form);
  }
  return { admin, id, upload };
}

test('an upload comes back byte for byte, as a download, and only through its own record', async () => {
  const [{ admin, id, upload }, other] = [await withDeposit(), await withDeposit()];
  const [file] = (await upload(['汇款 "凭证".PDF', PDF])).data.attachments;
  const download = await admin.send('GET', `payment/deposits/${id}/files/${file.id}`);
  expect(file.name).toContain('汇款');
  expect(download.data).toEqual(PDF);
  expect(download.headers.get('content-disposition')).toMatch(/^attachment;/);
  expect((await other.admin.send('GET', `payment/deposits/${other.id}/files/${file.id}`)).status).toBe(404);
});

test('a file is judged by its content, and one bad file stores none', async () => {
  const { admin, id, upload } = await withDeposit();
  expect(await upload(['good.pdf', PDF], ['page.pdf', '<html><script>1</script>'])).toMatchObject({
    status: 400,
    code: 'wrongFileType',
    detail: expect.stringContaining('page.pdf'),
  });
  expect((await upload(['empty.pdf', ''])).code).toBe('fileEmpty');
  expect((await upload(['huge.pdf', Buffer.concat([PDF, Buffer.alloc(9 * 1024 * 1024)])])).status).toBe(413);
  expect((await upload()).code).toBe('noFile');
  expect((await admin.get(`payment/deposits/${id}`)).attachments).toEqual([]);
  expect((await upload(['receipt.html', PDF])).data.attachments).toMatchObject([
    { name: 'receipt.html.pdf' },
  ]);
});

test.runIf(canReadPdfs)(
  "a confirmation is in the reader's language, and holds no cost rate even for staff",
  async () => {
    const { admin } = await newClient(desk, { AUD: '1000' });
    const { id, referenceNo } = await convert(admin, '1000');
    await admin.put('tenant/users/profile', { language: 'zh-CN' });
    const chinese = textOf(await admin.get(`trade/conversions/${id}/confirmation`));
    for (const expected of ['交易确认书', 'Harbour FX', referenceNo, '646.75 USD'])
      expect(chinese).toContain(expected);
    expect(textOf(await (await desk.as('dealer')).get(`trade/conversions/${id}/confirmation`))).not.toContain(
      '0.65000',
    );
  },
);

test.runIf(canReadPdfs)(
  'a long document has every row, with the brand and a number on each page',
  async () => {
    const rows = Array.from({ length: 60 }, (_, index) => [`Row ${index}`, `值 ${index}`]);
    const { content } = await new BrandedPdf(
      { name: 'Brand', brandColour: '#000000', licenceStatement: 'Licensed' },
      'Title',
      'en-AU',
    )
      .facts(rows)
      .finish('long.pdf');
    const pages = textOf(content).split('\f').slice(0, -1);
    expect(
      pages.map((page) => [/Brand/.test(page), /\d ?\/ ?\d/.exec(page)?.[0].replaceAll(' ', '')]),
    ).toEqual([
      [true, '1/3'],
      [true, '2/3'],
      [true, '3/3'],
    ]);
    expect(pages.join().match(/Row \d+/g)).toHaveLength(60);
  },
);
