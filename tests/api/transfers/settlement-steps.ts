import { randomUUID } from 'node:crypto';
import { newClient } from '../../support/business';
import { fileChannel } from '../../support/payments';

/** What settlement staff do with channels and files, on one desk. */
export function settlementSteps(desk) {
  const officers = async () => [await desk.as('settlement'), await desk.as('settlement2')];
  const debtor = { name: 'Harbour & Co Client Money', accountNumber: '55201101', bic: 'SBOXAU20' };
  const aba = {
    bankAbbreviation: 'CBA',
    userName: 'Harbour FX',
    userNumber: '1500',
    bsb: '062-000',
    accountNumber: '00451234',
    remitter: 'Harbour',
    balancing: true,
    accountInHeader: false,
    finalNewline: true,
  };

  /** A client whose payments go by a channel of its own, and by no other when `only`. */
  async function clientOn(details, balances, { only = false } = {}) {
    const [officer] = await officers();
    const client = await newClient(desk, balances);
    const others = (await officer.get('tenant/globalconfigs/channels')).map((each) => each.id);
    const channel = await officer.post('tenant/globalconfigs/channels', {
      ...fileChannel(debtor),
      name: randomUUID(),
      aba,
      ...details,
    });
    await officer.post(`company/settings/channel/${client.id}`, {
      channelIds: [channel.id],
      blockedChannelIds: only ? others : [],
      audMethod: details.rail === 'directEntry' ? 'directEntry' : null,
    });
    return { ...client, channel };
  }

  /** The kinds of work for settlement under which the payment is listed. */
  async function queuesOf({ referenceNo }) {
    const [[officer], queues] = [await officers(), []];
    for (const work of ['decision', 'keying', 'file'])
      if ((await officer.get(`payment/payments?search=${referenceNo}&waitsFor=${work}`)).length > 0)
        queues.push(work);
    return queues;
  }

  return { officers, clientOn, queuesOf };
}
