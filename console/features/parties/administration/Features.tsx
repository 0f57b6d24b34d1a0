import { Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import { useState } from 'react';
import type { RowOf } from '#shared/contract/feed';
import { listFeatures, rolesFeed, switchFeature } from '#shared/modules/parties/administration/roles';
import type { RoleCategory } from '#shared/modules/parties/identity/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useQuery } from '#console/platform/hooks/use-query';
import { FormAction } from '#console/ui/FormAction';
import { Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { allLoaded } from '#console/platform/loaded';
import { FAMILIES, nameOf } from './feature-names';

function FamilyFeatures({ category }: { category: RoleCategory }) {
  const maySwitch = useMay()(switchFeature.access);
  const roles = useRows(rolesFeed, { category });
  const [switched, setSwitched] = useState<Record<string, boolean>>({});
  const holdersOf = (feature: string, among: readonly RowOf<typeof rolesFeed>[]) =>
    among
      .filter(({ permissions }) => permissions.includes(`${feature}:read`))
      .map(({ name }) => name)
      .sort();

  return (
    <WhenLoaded loaded={allLoaded(useQuery(listFeatures, { params: { category } }), roles)}>
      {([features, family]) => (
        <Panel>
          <Table size="small">
            <TableHead>
              <TableRow>
                {[
                  'Group',
                  'Feature',
                  'Roles that hold it',
                  ...(category === 'internal' ? [] : ['Offered', 'Action']),
                ].map((heading) => (
                  <TableCell key={heading}>{heading}</TableCell>
                ))}
              </TableRow>
            </TableHead>
            <TableBody>
              {features.map(({ feature, isOptional, ...row }) => {
                const [{ group, label }, isEnabled] = [nameOf(feature), switched[feature] ?? row.isEnabled];
                const verb = isEnabled ? 'Turn off' : 'Turn on';
                return (
                  <TableRow key={feature} sx={{ height: 38, '& td': { py: 0 } }}>
                    <TableCell sx={{ whiteSpace: 'nowrap' }}>{group}</TableCell>
                    <TableCell sx={{ whiteSpace: 'nowrap' }}>{label}</TableCell>
                    <TableCell>{holdersOf(feature, family).join(', ')}</TableCell>
                    {category !== 'internal' && (
                      <>
                        <TableCell>
                          <StatusChip
                            tone={isEnabled ? 'good' : 'ended'}
                            label={isOptional ? (isEnabled ? 'On' : 'Off') : 'Always'}
                          />
                        </TableCell>
                        <TableCell>
                          {isOptional && maySwitch && (
                            <FormAction
                              label={verb}
                              submitLabel={verb}
                              title={`${group}: ${label}`}
                              done="Saved"
                              schema={switchFeature.body}
                              defaults={{ feature, isEnabled: !isEnabled }}
                              endpoint={switchFeature}
                              input={(body) => ({ body })}
                              onDone={() => setSwitched({ ...switched, [feature]: !isEnabled })}
                            >
                              <Typography>
                                This applies at once to every client, business and individual, whatever their
                                role. Staff can still act for them.
                              </Typography>
                            </FormAction>
                          )}
                        </TableCell>
                      </>
                    )}
                  </TableRow>
                );
              })}
            </TableBody>
          </Table>
        </Panel>
      )}
    </WhenLoaded>
  );
}

export function Features() {
  return (
    <Page title="Features" subtitle="Who holds each feature, and which of them clients are offered.">
      <UrlTabs
        tabs={FAMILIES.map(([category, label]) => ({
          id: category,
          label,
          content: <FamilyFeatures category={category} />,
        }))}
      />
    </Page>
  );
}
