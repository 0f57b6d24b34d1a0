import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { amount, byId, date, expectedVersion } from '../../../contract/fields.js';
import { version } from '../../../contract/reply.js';
import { conversion, CONVERSION_CHANGERS, hrrAssessment } from './conversion.js';
import { conversionRefusals } from './refusals.js';
import { hrrMatrix } from './settings.js';

export const rolloversFeed = feed({
  name: 'rollovers',
  access: ['CREDIT-RISK-CONTROL.HRR-APPROVAL:read'],
  filter: filterOf({ search }),
  row: conversion.staff,
});

export const listRollovers = listEndpoint(
  rolloversFeed,
  'trade/conversions/hrr',
  'Conversions whose rollover waits for HRR approval',
);

export const checkRollover = endpoint({
  method: 'GET',
  path: 'trade/conversions/hrrcheck/{id}',
  summary: 'Where rolling a conversion, or a part of it, to a date would fall in the HRR matrix',
  access: [...CONVERSION_CHANGERS.staff, ...rolloversFeed.access],
  params: byId,
  query: z.object({ settlementDate: date, amount: amount.optional() }),
  reply: hrrAssessment,
  refusals: [conversionRefusals.rolloverTooLong, conversionRefusals.nothingChanges],
});

const matrixReply = hrrMatrix.extend({ eligibleRoles: z.array(z.string()), version });

export const getHrrMatrix = endpoint({
  method: 'GET',
  path: 'application/globalsettings/hrrmatrix',
  summary: 'The HRR matrix, with the roles that could be made its approvers',
  access: ['CREDIT-RISK-CONTROL.HRR-MATRIX:read'],
  reply: matrixReply,
});

export const setHrrMatrix = endpoint({
  method: 'PUT',
  path: 'application/globalsettings/hrrmatrix',
  summary: 'Replace the HRR matrix. Rollovers that already wait are judged by it when they are decided',
  access: ['CREDIT-RISK-CONTROL.HRR-MATRIX:update'],
  body: hrrMatrix.extend({ expectedVersion }),
  reply: matrixReply,
  refusals: [conversionRefusals.unknownRole],
});
