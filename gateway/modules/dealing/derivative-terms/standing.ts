// What a client may deal, by its class and the disclosures that it has accepted.
import { eligibilityRefusals } from '#shared/modules/dealing/derivative-terms/refusals';
import { GATED_PRODUCTS, type GatedProduct } from '#shared/modules/dealing/derivative-terms/settings';
import type { ReadContext } from '#gateway/platform/commands/context';
import { ABSENT } from '#gateway/platform/records/versions';
import { tenantOf, todayOf } from '../../parties/tenants/index.js';
import { classificationOf, presentDisclosure } from './store.js';

export async function standingOf(context: ReadContext, companyId: string) {
  const [classed, today] = [await classificationOf(context, companyId), await todayOf(context)];
  const isWholesale = classed?.clientClass === 'wholesale' && (classed.validUntil ?? today) >= today;
  const clientClass = isWholesale ? ('wholesale' as const) : ('retail' as const);
  const newestFirst = await context.tx
    .selectFrom('disclosures as d')
    .leftJoin('disclosureAcceptances as a', (join) =>
      join.onRef('a.disclosureId', '=', 'd.id').on('a.companyId', '=', companyId),
    )
    .select(['d.id', 'title', 'requiredFrom', 'acceptedAt'])
    .where('clientClass', '=', clientClass)
    .orderBy('d.seq', 'desc')
    .execute();
  const inForce = newestFirst.findIndex(({ requiredFrom }) => requiredFrom <= today);

  // A client that nobody has classified is retail from when the tenant has something for it to accept.
  const isRestricted = !isWholesale && (classed !== undefined || inForce >= 0);
  return {
    clientClass,
    products: isRestricted ? (await tenantOf(context)).settings.retailProducts : [...GATED_PRODUCTS],
    latest: newestFirst[0],
    mustAccept: inForce >= 0 && newestFirst.slice(0, inForce + 1).every(({ acceptedAt }) => !acceptedAt),
    version: classed?.version ?? ABSENT,
  };
}

/** For whatever gives a client a new derivative, or a longer one. What shortens or ends one is never refused. */
export async function requireEligible(
  context: ReadContext,
  companyId: string,
  wanted: readonly GatedProduct[],
): Promise<void> {
  const { products, latest, mustAccept } = await standingOf(context, companyId);
  if (wanted.some((product) => !products.includes(product))) throw eligibilityRefusals.wholesaleOnly();
  if (mustAccept && latest) throw eligibilityRefusals.disclosureNotAccepted({ title: latest.title });
}

export async function presentStanding(context: ReadContext, companyId: string) {
  const { latest, ...standing } = await standingOf(context, companyId);
  const disclosure =
    latest &&
    (await context.tx.selectFrom('disclosures').selectAll().where('id', '=', latest.id).executeTakeFirst());
  return {
    ...standing,
    disclosure: disclosure ? presentDisclosure(disclosure) : null,
    acceptedAt: latest?.acceptedAt?.toISOString() ?? null,
  };
}
