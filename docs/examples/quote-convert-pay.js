// Buys USD 250 with AUD and pays it to a supplier. The key needs the scopes convert, pay and beneficiaries.
//   CROSSRATE_URL=https://fx.example.com CROSSRATE_KEY=crk_… node quote-convert-pay.js
import { randomUUID } from 'node:crypto';

const { CROSSRATE_URL, CROSSRATE_KEY } = process.env;

// A real program stores each Idempotency-Key with its own order, and sends the same one when it retries.
async function post(path, body) {
  const response = await fetch(`${CROSSRATE_URL}/api/${path}`, {
    method: 'POST',
    headers: {
      Authorization: `Bearer ${CROSSRATE_KEY}`,
      'Content-Type': 'application/json',
      'Idempotency-Key': randomUUID(),
    },
    body: JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(`${reply.code}: ${reply.detail}`);
  return reply.data;
}

const supplier = await post('company/beneficiaries', {
  type: 'company',
  name: 'Cascade Timber LLC',
  countryCode: 'US',
  currencyCode: 'USD',
  address: '400 Mill Road, Portland',
  bankName: 'Willamette Bank',
  bankCode: 'WLMTUS66',
  accountNumber: '40071234',
});

// The payment's fee is in its own currency, so this buys a little more.
const quote = await post('rate/quotes', {
  sellCurrencyCode: 'AUD',
  buyCurrencyCode: 'USD',
  fixedSide: 'buy',
  amount: '275.00',
});
const conversion = await post('trade/conversions', { quoteId: quote.id, settlementType: 'eWallet' });
console.log(`${conversion.referenceNo}: ${conversion.status}, for AUD ${conversion.sellAmount}`);

const payment = await post('payment/payments', {
  beneficiaryId: supplier.id,
  currencyCode: 'USD',
  amount: '250.00',
  reason: 'goods',
});
console.log(`${payment.referenceNo}: ${payment.status}`);
