import { submitBatch } from '../../modules/batches/index.js';
import type { DemoArea } from '../area.js';
import { FEATURED_CLIENTS } from '../cast.js';
import { topUp } from '../client-stories.js';

const BATCH_DAYS_AGO = [3, 4, 5];

const SUPPLIERS = `Beneficiary name,Country,Currency,Amount,Account number,Bank code,Payment date,Reason,Reference
Southern Cross Freight Pty Ltd,AU,AUD,3180.40,10457788,062000,,Services,Cartage
Ironbark Packaging Pty Ltd,AU,AUD,1264.00,20981145,083004,,Goods,Cartons
Saltbush Cold Storage Pty Ltd,AU,AUD,2750.00,30117762,012003,,Services,Storage
`;

export const paymentsDemo: DemoArea = {
  /** One of any three days is a working day. */
  async workingDay(stage, daysAgo) {
    if (!BATCH_DAYS_AGO.includes(daysAgo)) return;
    if (await stage.read(({ tx }) => tx.selectFrom('batches').select('id').executeTakeFirst())) return;
    await topUp(stage, FEATURED_CLIENTS[0], 'AUD', 10_000);
    const file = { name: 'local-suppliers.csv', contentType: 'text/csv', content: Buffer.from(SUPPLIERS) };
    await stage.as('client.member', (context) => submitBatch(context, [file], {}));
  },
};
