import { sightOf } from '#shared/access/sight';
import type { BodyOf, Endpoint } from '#shared/contract/endpoint';
import { nameOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { Totals } from '#shared/files/sheet/summary';
import * as contract from '#shared/reports/contract';
import { may } from '#gateway/platform/actor';
import { confidential, read, streamed, type Call } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { DATASET } from './datasets.js';
import { fileOf, type Report } from './file.js';
import { ReportPlan, type Reader } from './plan.js';

type Request = BodyOf<typeof contract.runReport>;

const TENANT_COLUMN = { key: 'tenant', header: 'Tenant', kind: 'text' } as const;

const readerOf =
  (call: Call): Reader =>
  (query) =>
    call.read(query);

function ownReport(call: Call, request: Request): Report {
  const plan = new ReportPlan(request);
  if (!may(call.actor, [plan.dataset.permission])) throw refusals.noPermission();
  return {
    title: plan.dataset.title,
    columns: plan.columns,
    pages: plan.pages(readerOf(call), request, sightOf(call.actor)),
    addUp: () => plan.addUp(readerOf(call), request, sightOf(call.actor)),
  };
}

async function firstRowsOf(report: Report) {
  const { columns, pages } = report;
  const rows: (string | null)[][] = [];
  for await (const page of pages) if (rows.push(...page.map((row) => [...row])) > contract.SHOWN_ROWS) break;
  const { all: totals, leftOut } = await report.addUp();
  return {
    columns: [...columns],
    rows: rows.slice(0, contract.SHOWN_ROWS),
    more: rows.length > contract.SHOWN_ROWS,
    totals,
    leftOut,
  };
}

export function reportBuilder(platform: Platform): Module {
  const { runner } = platform;
  function audit({ actor }: Call, tenantId: string, endpoint: Endpoint, request: Request): Promise<void> {
    const details = { ...request, fromTenantId: actor.tenantId };
    return runner.audit(tenantId, { actor, action: nameOf(endpoint), outcome: 'done', details });
  }

  function crossReport(call: Call, endpoint: Endpoint, request: Request): Report {
    const { actor } = call;
    const { title, columns } = ownReport(call, request);
    const [plan, sight] = [new ReportPlan(request), sightOf(actor)];
    const readerIn =
      (id: string): Reader =>
      (query) =>
        runner.read(id, actor, query);
    async function tenantIds() {
      const existing = await platform.tenantIds();
      return new Set([actor.tenantId, ...actor.crossTenantIds.filter((each) => existing.includes(each))]);
    }
    // The totals cover tenants whose rows may lie beyond those shown, so each is told before any is read.
    async function* pages() {
      const ids = await tenantIds();
      for (const id of ids) await audit(call, id, endpoint, request);
      for (const id of ids) {
        const { name } = await runner.read(id, actor, tenantOf);
        for await (const page of plan.pages(readerIn(id), request, sight))
          yield page.map((row) => [name, ...row]);
      }
    }
    async function addUp() {
      const totals = new Totals();
      for (const id of await tenantIds()) await plan.addUp(readerIn(id), request, sight, totals);
      return totals;
    }
    return { title, columns: [TENANT_COLUMN, ...columns], pages: pages(), addUp };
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
        return fileOf(readerOf(call), report, body);
      }),
      confidential(contract.runCrossReport, (call, { body }) =>
        firstRowsOf(crossReport(call, contract.runCrossReport, body)),
      ),
      streamed(contract.exportCrossReport, (call, { body }) =>
        fileOf(readerOf(call), crossReport(call, contract.exportCrossReport, body), body),
      ),
    ],
  };
}
