import { Box, List, ListItem, ListItemButton, ListItemIcon, ListItemText, Typography } from '@mui/material';
import { useEffect } from 'react';
import { useDispatch } from 'react-redux';
import { Link, useLocation } from 'react-router-dom';
import { say, type Text } from '#shared/text/language';
import { isApplicant, useScreens, type MenuEntry } from '#console/platform/app-definition';
import { useAppState, useMay, useProfile, useServices } from '#console/platform/hooks/context';
import { countOpened, feedClosed } from '#console/platform/state/live';
import { useLanguage } from '#console/platform/text';
import { useShellText } from './messages';

const MAX_COUNT = 99;
const RECORD_ID = /[\da-f-]{36}$/;

/** The entries that the user may open, in the order of the route table. */
export function useMenu() {
  const may = useMay();
  const isApplying = isApplicant(useProfile());
  const language = useLanguage();
  const show = (text: Text | string = '') => (typeof text === 'string' ? text : say(text, language));
  return useScreens().flatMap(({ path, access, menu }) =>
    menu && may(access) && (isApplying || !menu.applicantsOnly)
      ? [{ ...menu, path, label: show(menu.label), group: show(menu.group) }]
      : [],
  );
}

function Count({ path, count: { feed, filter } }: { path: string; count: NonNullable<MenuEntry['count']> }) {
  const dispatch = useDispatch();
  const count = useAppState((state) => state.live.counts[path]);
  useEffect(() => {
    dispatch(countOpened({ key: path, feed: feed.name, filter: { ...filter, limit: MAX_COUNT + 1 } }));
    return () => void dispatch(feedClosed(path));
  }, [dispatch, path, feed, filter]);

  const sx = {
    ml: 1,
    px: 0.75,
    flexShrink: 0,
    minWidth: 20,
    textAlign: 'center',
    borderRadius: 99,
    fontSize: 11,
    fontWeight: 700,
    lineHeight: '18px',
    bgcolor: 'warning.main',
    color: 'background.paper',
  };
  return count ? <Box sx={sx}>{count > MAX_COUNT ? `${MAX_COUNT}+` : count}</Box> : null;
}

export function SideMenu({ onNavigate }: { onNavigate?: () => void }) {
  const [entries, may] = [useMenu(), useMay()];
  const { pathname } = useLocation();
  const dense = useServices().app === 'staff';
  // A record lives under its list's path, or beside it as `deposit/{id}` does beside `deposit/history`.
  const current = entries
    .filter(
      ({ path }) => `${pathname}/`.startsWith(`${path}/`) || pathname.replace(RECORD_ID, 'history') === path,
    )
    .sort((a, b) => b.path.length - a.path.length)[0];

  return (
    <Box component="nav" aria-label={useShellText()('menu')} sx={{ p: 1 }}>
      {[...new Set(entries.map((entry) => entry.group))].map((group) => (
        <div key={group}>
          {group && (
            <Typography
              variant="body2"
              color="textSecondary"
              sx={{ px: 1.5, pt: 1.5, pb: 0.25, fontSize: 11.5, fontWeight: 600 }}
            >
              {group}
            </Typography>
          )}
          <List dense disablePadding>
            {entries
              .filter((entry) => entry.group === group)
              .map(({ path, label, icon: Icon, count }) => (
                <ListItem key={path} disablePadding>
                  <ListItemButton
                    component={Link}
                    to={path}
                    selected={path === current?.path}
                    aria-current={path === current?.path ? 'page' : undefined}
                    onClick={onNavigate}
                    sx={{ borderRadius: 1, px: 1.5, py: dense ? 0.125 : 0.5 }}
                  >
                    {Icon && (
                      <ListItemIcon sx={{ minWidth: 32 }}>
                        <Icon fontSize="small" />
                      </ListItemIcon>
                    )}
                    <ListItemText primary={label} slotProps={{ primary: { sx: { fontWeight: 500 } } }} />
                    {count && (!count.for || may(count.for)) && <Count path={path} count={count} />}
                  </ListItemButton>
                </ListItem>
              ))}
          </List>
        </div>
      ))}
    </Box>
  );
}
