import { CONVERSION_STATUSES } from '#shared/modules/dealing/conversions/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useConversionText } from './messages';
import { ConversionList } from './ConversionList';

export function MyConversions() {
  const t = useConversionText();
  const url = useUrlFilter(CONVERSION_STATUSES);
  return (
    <Page
      title={t('conversions')}
      actions={
        <ScreenButton to="convert" variant="contained">
          {t('convert')}
        </ScreenButton>
      }
    >
      <FilterBar ranged="withValueDate" url={url} labelOf={(status) => t(`status.${status}`)} />
      <Panel>
        <ConversionList filter={{ ...url.filter, ...url.ranges }} />
      </Panel>
    </Page>
  );
}
