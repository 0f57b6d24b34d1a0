export const QUOTATIONS = 'trade/options/quotation';
export const A_PDF = '%PDF-1.4\n%%EOF\n';

/** An importer's collar on USD 50,000, which expires once. */
export const COLLAR = {
  product: 'collar',
  sellCurrencyCode: 'AUD',
  buyCurrencyCode: 'USD',
  fixedSide: 'buy',
  amount: '50000',
  strike: '0.63',
  firstExpiry: '2026-09-15',
};

export function attach(caller, { id }) {
  const form = new FormData();
  form.append('files', new Blob([A_PDF]), 'confirmation.pdf');
  return caller.send('POST', `${QUOTATIONS}/${id}/attachment`, form);
}

export async function quoted(desk, client, terms = {}, quote = { solveFor: 'obligationStrike' }) {
  const [sales, treasury] = [await desk.as('sales'), await desk.as('treasury')];
  const { id } = await sales.post(QUOTATIONS, { ...COLLAR, companyId: client?.id, ...terms });
  await treasury.put(`${QUOTATIONS}/${id}/take`);
  return treasury.post(`${QUOTATIONS}/${id}/quote`, { marginPercent: '0.2', ...quote });
}

/** Its options, in order of expiry. */
export async function executed(desk, ...request) {
  const [quotation, sales] = [await quoted(desk, ...request), await desk.as('sales')];
  await attach(sales, quotation);
  await sales.post(`${QUOTATIONS}/${quotation.id}/execute`);
  await desk.settle();
  return sales.get(`trade/options/expiry?quotationId=${quotation.id}&sort=expiryDate`);
}
