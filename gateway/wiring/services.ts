import { xeroClient } from '../adapters/xero/xero.js';
import type { Reach } from '../adapters/outbound.js';
import type { LiveMarket } from '../modules/market/pricing/index.js';
import type { Connections } from '../modules/parties/connections/index.js';
import { clientApiModule, type WebhookSender } from '../modules/services/client-api/index.js';
import { derivativeReportsModule } from '../modules/services/derivative-reports/index.js';
import { helpModule } from '../modules/services/help/index.js';
import { movingInModule } from '../modules/services/moving-in/index.js';
import { operationsModule } from '../modules/services/operations/index.js';
import { regulatoryModule } from '../modules/services/regulatory/index.js';
import { supportModule } from '../modules/services/support/index.js';
import { xeroModule, type Xero } from '../modules/services/xero/index.js';
import type { Module, Platform } from '../platform/module.js';
import { closingMarkets, Valuer } from '../reports/valuation/index.js';
import { walletLines } from '../reports/wallet-lines.js';

export interface ServiceAdapters {
  readonly webhooks?: WebhookSender;
  /** Takes the real client's place. */
  readonly xero?: Xero;
  readonly reach?: Reach;
}

export function serviceModules(
  platform: Platform,
  connections: Connections,
  market: LiveMarket,
  { webhooks, xero, reach = {} }: ServiceAdapters,
): Module[] {
  return [
    clientApiModule(platform, webhooks),
    derivativeReportsModule(platform, async (context, period) =>
      (await closingMarkets(context, period)).map((closing) => new Valuer(closing)),
    ),
    helpModule,
    movingInModule,
    operationsModule(platform, market),
    regulatoryModule(),
    supportModule(platform),
    xeroModule(connections, xero ?? xeroClient(platform.clock, reach), walletLines),
  ];
}
