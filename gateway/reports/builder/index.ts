import { sightOf } from '#shared/access/sight';
import type { BodyOf, Endpoint } from '#shared/contract/endpoint';
import { nameOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { SheetRow } from '#shared/files/sheet/sheet';
import { writeSheet } from '#shared/files/sheet/write';
import * as contract from '#shared/reports/contract';
import { may } from '#gateway/platform/actor';
import { confidential, read, streamed, type Call } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { DATASET } from './datasets.js';
import { ReportPlan, sheetColumnsOf } from './plan.js';

type Request = BodyOf<typeof contract.runReport>;

interface Report {
  readonly title: string;
  readonly columns: readonly contract.ReportColumn[];
  readonly pages: AsyncGenerator<SheetRow[]>;
}

const TENANT_COLUMN = { key: 'tenant', header: 'Tenant', kind: 'text' } as const;

function ownReport(call: Call, request: Request): Report {
  const plan = new ReportPlan(request);
  if (!may(call.actor, [plan.dataset.permission])) throw refusals.noPermission();
  const title = `${plan.dataset.title} ${request.from} to ${request.to}`;
  return {
    title,
    columns: plan.columns,
    pages: plan.pages((query) => call.read(query), request, sightOf(call.actor)),
  };
}

async function firstRowsOf({ columns, pages }: Report) {
  const rows: (string | null)[][] = [];
  for await (const page of pages) if (rows.push(...page.map((row) => [...row])) > contract.SHOWN_ROWS) break;
  return {
    columns: [...columns],
    rows: rows.slice(0, contract.SHOWN_ROWS),
    more: rows.length > contract.SHOWN_ROWS,
  };
}

const fileOf = ({ title, columns, pages }: Report, { format }: BodyOf<typeof contract.exportReport>) =>
  writeSheet(title, format, sheetColumnsOf(columns), pages);

export function reportBuilder(platform: Platform): Module {
  const { runner } = platform;
  function audit({ actor }: Call, tenantId: string, endpoint: Endpoint, request: Request): Promise<void> {
    const details = { ...request, fromTenantId: actor.tenantId };
    return runner.audit(tenantId, { actor, action: nameOf(endpoint), outcome: 'done', details });
  }

  function crossReport(call: Call, endpoint: Endpoint, request: Request): Report {
    const { actor } = call;
    const { title, columns } = ownReport(call, request);
    async function* pages() {
      const existing = await platform.tenantIds();
      for (const id of new Set([
        actor.tenantId,
        ...actor.crossTenantIds.filter((each) => existing.includes(each)),
      ])) {
        await audit(call, id, endpoint, request);
        const { name } = await runner.read(id, actor, tenantOf);
        for await (const page of new ReportPlan(request).pages(
          (query) => runner.read(id, actor, query),
          request,
          sightOf(actor),
        ))
          yield page.map((row) => [name, ...row]);
      }
    }
    return { title, columns: [TENANT_COLUMN, ...columns], pages: pages() };
  }

  return {
    routes: [
      read(contract.listDatasets, ({ actor }) =>
        contract.DATASETS.filter((name) => may(actor, [DATASET[name].permission])).map((name) => {
          const { title, dated, usual, columns } = DATASET[name];
          const described = Object.entries(columns).map(([key, { header, kind, codes }]) => ({
            key,
            header,
            kind,
            codes: codes && [...codes],
          }));
          return { name, title, dated, usual: [...usual], columns: described };
        }),
      ),
      confidential(contract.runReport, (call, { body }) => firstRowsOf(ownReport(call, body))),
      streamed(contract.exportReport, async (call, { body }) => {
        const report = ownReport(call, body);
        await audit(call, call.tenantId, contract.exportReport, body);
        return fileOf(report, body);
      }),
      confidential(contract.runCrossReport, (call, { body }) =>
        firstRowsOf(crossReport(call, contract.runCrossReport, body)),
      ),
      streamed(contract.exportCrossReport, (call, { body }) =>
        fileOf(crossReport(call, contract.exportCrossReport, body), body),
      ),
    ],
  };
}
