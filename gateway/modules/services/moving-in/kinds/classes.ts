import { Refusal } from '#shared/contract/refusal';
import {
  classifyClient as classifyCall,
  classRefusals,
} from '#shared/modules/dealing/derivative-terms/contract';
import { classificationOf, classifyClient, groundsFor } from '../../../dealing/derivative-terms/index.js';
import { choiceIn } from './cells.js';
import type { Kind } from './kind.js';

const CLASSES = { retail: /^(r|retail|零售)( client)?$/i, wholesale: /^(w|wholesale|批发)( client)?$/i };
const GROUNDS = {
  largeBusiness: /large/i,
  professionalInvestor: /professional/i,
  accountantsCertificate: /accountant|certificate/i,
  experiencedInvestor: /experienced/i,
  other: /^other$/i,
};
const GROUND_WORDS =
  "Write Large business, Professional investor, Accountant's certificate, Experienced investor or Other";

export const classes: Kind = async (row) => {
  const { context, values, companyId, today, refuse } = row;
  const given = row.parse(classifyCall.body, {
    clientClass: choiceIn(row, 'clientClass', CLASSES, 'Write Retail or Wholesale'),
    ground: choiceIn(row, 'ground', GROUNDS, GROUND_WORDS),
    validUntil: values.validUntil || null,
    reason: 'As classed in the old system',
  });
  if (!given || companyId === '') return undefined;
  if (await classificationOf(context, companyId))
    return refuse('clientClass', 'This client is already classed. Change that on its own record');
  try {
    groundsFor(given, today);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refuse(
      error.code === classRefusals.groundNeeded.code ? 'ground' : 'validUntil',
      error.message.replace(/\.$/, ''),
    );
  }
  return { key: companyId, bringIn: async (command) => (await classifyClient(command, companyId, given)).id };
};
