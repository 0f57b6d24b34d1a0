import { conversionsFeed, withdrawConversion } from '#shared/conversions/contract';
import { amountOf } from '#shared/money/money';
import { presentSides, spreadOf } from '#shared/pricing/deal';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { takenBy, timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { awaitsCompanyAdmin, mayDecide } from '../approvals/index.js';
import { can } from './conversion.js';

export const conversionRows = feedSource({
  feed: conversionsFeed,
  scope: 'company',
  topics: ['conversion'],
  sorts: sortsForAll({
    settlementDate: 'settlementDate',
    currencyPair: 'pair',
    sellAmount: 'sellMinor',
    buyAmount: 'buyMinor',
  }),

  query(tx, { status, search }) {
    let query = tx
      .selectFrom('conversions')
      .innerJoin('companies', 'companies.id', 'conversions.companyId')
      .selectAll('conversions')
      .select(['companies.name as companyName', awaitsCompanyAdmin('conversion', 'conversions')]);
    if (status) query = query.where('conversions.status', 'in', status);
    if (search) query = query.where(contains(['conversions.referenceNo', 'companies.name', 'pair'], search));
    return query;
  },

  present(conversion, viewer) {
    const spread = spreadOf(conversion, conversion.costRate);
    const decides = mayDecide(viewer, 'conversion', conversion);
    return {
      ...conversion,
      ...presentSides(conversion),
      exchangeRate: conversion.rate,
      spread: amountOf(spread),
      profitCurrency: spread.currency,
      userName: conversion.createdBy,
      creationTime: conversion.createdAt.toISOString(),
      version: conversion.timeline.length,
      timeline: timelineFor(viewer, conversion.timeline),
      allowedActions: whichOf({
        approve: decides,
        reject: decides,
        withdraw: can(conversion, 'withdrawn') && !decides && may(viewer, withdrawConversion.access),
        confirmation: takenBy(conversion, 'booked').length > 0,
      }),
    };
  },
});
