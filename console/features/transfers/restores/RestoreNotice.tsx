import { restoredItemsFeed } from '#shared/modules/transfers/restores/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { Notice } from '#console/ui/Notice';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useAside } from '#console/platform/hooks/use-loaded';

/** Says why records that were in a restored backup do not leave. With an id, only if that one is among them. */
export function RestoreNotice({ id }: { id?: string }) {
  const waiting = useAside(
    useRows(restoredItemsFeed, useMay()(restoredItemsFeed.access) ? { id, limit: 1 } : null),
  );
  if (!waiting?.length) return null;
  return (
    <Notice
      severity="warning"
      action={
        <ScreenButton to="restored" variant="text">
          Compare with the bank
        </ScreenButton>
      }
    >
      The data was restored from a backup, which does not know what has gone to the bank since.{' '}
      {id
        ? 'This waits until it has'
        : 'The payments, refunds and direct debits that it left unfinished wait until they have'}{' '}
      been compared with the bank.
    </Notice>
  );
}
