import { addDays } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { sandboxXero } from '../../adapters/xero/sandbox-xero.js';
import { connectCurrency, exchangeCode, saveLink, XERO } from '../../modules/services/xero/index.js';
import { addWebhook, createKey } from '../../modules/services/client-api/index.js';
import { addConnection, Connections, decideConnection } from '../../modules/parties/connections/index.js';
import type { DemoPart } from '../part.js';
import type { Stage } from '../stage.js';

const XERO_SETTINGS = {
  clientId: 'sandbox',
  clientSecret: 'invented-secret',
  authoriseUrl: 'https://books.example/identity/connect/authorize',
  tokenUrl: 'https://books.example/connect/token',
  apiUrl: 'https://books.example',
};

async function feedXero(stage: Stage): Promise<void> {
  const { platform, tenant } = stage;
  const connections = new Connections(platform);
  const connector = connections.register(XERO);
  const { id, proposalId = '' } = await stage.as('admin', (context) =>
    addConnection(context, connections, { kind: XERO.kind, name: 'Sandbox Xero', settings: XERO_SETTINGS }),
  );
  await stage.as('senior', (context) => decideConnection(context, id, { proposalId, approve: true }));
  for (const connection of await connector.list(tenant.id)) {
    const granted = await exchangeCode(
      { platform, xero: sandboxXero(platform.clock), connection },
      'sandbox',
    );
    await stage.as('client.admin', async (context) => {
      await saveLink(context, granted);
      const from = addDays(dateIn(tenant.timeZone, context.now), -7);
      await connectCurrency(context, tenant.baseCurrency, { from });
    });
  }
}

export const connectionsDemo: DemoPart = {
  async today(stage) {
    await feedXero(stage);
    await stage.as('client.admin', async (context) => {
      await createKey(context, { name: 'Purchasing system', scopes: ['read', 'pay'], days: 180 });
      await addWebhook(context, stage.platform.vault, {
        url: 'https://purchasing.example/hooks/payments',
        topics: ['payment', 'deposit'],
      });
    });
  },
};
