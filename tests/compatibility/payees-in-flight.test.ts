import { expect, test } from 'vitest';
import { prepareDatabase } from '#gateway/main';
import { addBeneficiary, authoriseAndSend, newClient, paymentTo } from '../support/business';
import { useDesk } from '../support/desk';
import { csvOf, HEADER } from '../support/spreadsheets';
import { upload } from '../support/uploads';

const desk = useDesk();

const AS_IN_0_1_0 = `
  delete from kysely_migration where name in ('037-beneficiary-changes', '038-repeated-payments');
  drop table beneficiary_changes;
  alter table beneficiaries drop version, drop awaits_approval, drop former_names, drop last_change;
  alter table payments drop changed_details, drop invoice_key;
  alter table batches drop left_out_count, drop left_out;
  update batch_items set details = details - '{payeeCheck,checkedName,changedDetails,duplicateOf,repeatsLine}'::text[]`;

test('what 0.1.0 paid, changed or left waiting is known to the checks that it lacked', async () => {
  const { admin: before, member } = await newClient(desk, { AUD: '50000' });
  const supplier = await addBeneficiary(before);
  const paid = await before.post('payment/payments', paymentTo(supplier, '10', { invoiceNumber: 'inv1001' }));
  await authoriseAndSend(desk, paid);
  const row = [supplier.name, 'AU', 'AUD', '20000', '77770000', '062000', '', 'Goods', ''];
  const { data: batch } = await upload(member, 'payment/batches', csvOf([HEADER, row]));
  await desk.query(`update beneficiaries set bank_code = '083004' where id = '${supplier.id}'`);
  await desk.settle();

  await desk.query(`do $$ begin ${AS_IN_0_1_0}; end $$`);
  await prepareDatabase(desk.database);
  await desk.stop();
  const admin = await (await desk.open()).as(before.username);
  const terms = `beneficiaryId=${supplier.id}&currencyCode=AUD&amount=5&invoiceNumber=INV-1001`;
  expect(await admin.get(`payment/payments/preview?${terms}`)).toMatchObject({
    duplicateOf: { id: paid.id },
    changedDetails: { previousAccount: 'Coastal Mutual 062000 •••• 678', by: null },
  });
  const changedDetails = { previousAccount: 'Coastal Mutual 083004 •••• 678' };
  expect(await admin.get(`payment/batches/${batch.id}/items`)).toMatchObject([
    { changedDetails, payeeCheck: 'notChecked' },
  ]);
  await admin.put(`payment/batches/approval/${batch.id}`);
  await desk.settle();
  expect(await admin.get(`payment/payments?batchId=${batch.id}`)).toMatchObject([{ changedDetails }]);
});
