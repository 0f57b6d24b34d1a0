import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import { Fact, Facts } from '#console/ui/Facts';
import { ScreenLink } from '#console/ui/ScreenLink';
import { describeAccount, MatchEvidence, percent } from '../screening/MatchEvidence';

export function describeHit({ party, stop, score, listedName, entry }: Hit): string {
  return stop
    ? `${party.name} ${stop.isCertain ? 'has' : 'may have'} the account stopped by ${stop.referenceNo}`
    : `${entry.isPep ? 'Politically exposed, ' : party.role === 'bank' ? 'Bank, ' : ''}${percent(score)}: ${party.name} ≈ ${listedName}`;
}

/** A name beside the listed one, or an account beside that of a confirmed match. */
export function HitEvidence({ hit, brief }: { hit: Hit; brief?: boolean }) {
  const { party, stop, listedName } = hit;
  if (!stop) return <MatchEvidence party={party} match={hit} brief={brief} />;
  return (
    <Facts>
      <Fact label={party.role === 'payer' ? 'Payer' : 'Beneficiary'} strong>
        {party.name}
      </Fact>
      <Fact label="Its account">{party.account && describeAccount(party.account)}</Fact>
      <Fact label="Stopped account">{describeAccount(stop.account)}</Fact>
      <Fact label="Confirmed as">{`${stop.name}, listed as ${listedName}`}</Fact>
      <Fact label="Confirmed on">
        <ScreenLink to="alert" id={stop.alertId}>
          {stop.referenceNo}
        </ScreenLink>
      </Fact>
      <Fact label="Verdict">
        {stop.isCertain
          ? 'The same account. It cannot be passed or rejected until two officers release that ticket.'
          : 'The number is the same, but the banks are written differently. Pass it only if they are different banks.'}
      </Fact>
    </Facts>
  );
}
