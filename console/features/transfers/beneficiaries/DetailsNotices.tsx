// What someone who is about to pay, or to approve a payment, should know of its bank details.
import { beneficiariesFeed, type ChangedDetails } from '#shared/modules/transfers/beneficiaries/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { Notice } from '#console/ui/Notice';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useBeneficiaryText } from './messages';

export function ChangeWaiting({
  beneficiary: { waitingChangeId, awaitsApproval },
}: {
  beneficiary: { waitingChangeId: string | null; awaitsApproval: boolean };
}) {
  const t = useBeneficiaryText();
  if (!waitingChangeId) return null;
  return (
    <Notice
      severity="warning"
      action={
        <ScreenButton to="beneficiaryChange" id={waitingChangeId} variant="text">
          {t('seeChange')}
        </ScreenButton>
      }
    >
      {t(awaitsApproval ? 'lookAlikeWaits' : 'changeWaits')}
    </Notice>
  );
}

export function ChangeWaitingFor({ beneficiaryId: id }: { beneficiaryId: string }) {
  const beneficiary = useAside(
    useRows(beneficiariesFeed, useMay()(beneficiariesFeed.access) ? { id } : null),
  )?.[0];
  return beneficiary ? <ChangeWaiting beneficiary={beneficiary} /> : null;
}

export function FirstToChangedDetails({ change }: { change: ChangedDetails | null | undefined }) {
  const [t, format] = [useBeneficiaryText(), useFormat()];
  if (!change) return null;
  const { by, at, previousName: name, previousAccount: account } = change;
  return (
    <Notice severity="warning">
      {t('firstToChanged', { name, account })} {by && at && t('changedBy', { by, when: format.moment(at) })}
    </Notice>
  );
}
