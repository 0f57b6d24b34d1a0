import { mergeMap, timer, type Observable } from 'rxjs';
import type { Frame } from '#shared/contract/feed';
import { notificationsFeed } from '#shared/modules/parties/notifications/contract';
import { applyFrame } from '#streams/live/follow';
import { asLoaded, mapLoaded, RETRY_AFTER_MS } from '../loaded';
import type { AppEpic } from '../services';
import { toastShown } from '../state/display';
import { notificationsChanged, type Notification } from '../state/live';
import { currentLanguage } from '../text';
import { follow } from './feeds';
import { whileSignedIn } from './signed-in';

const REQUEST = { key: 'notifications', feed: notificationsFeed.name, filter: { limit: 50 } };

/** Keeps the bell's list, and announces what arrives while the user is here. */
export const notificationsEpic: AppEpic = (_, state$, { app, transport, attention, retries$, scheduler }) =>
  whileSignedIn(state$, () =>
    (follow(transport, REQUEST) as Observable<Frame<Notification>>).pipe(
      asLoaded(retries$, timer(RETRY_AFTER_MS, scheduler)),
      mergeMap((read) => {
        const { live, display } = state$.value;
        const known = live.notifications.state === 'ready' ? live.notifications.value : [];
        const changed = notificationsChanged(mapLoaded(read, (frame) => applyFrame(known, frame)));
        const isNew = (row: Notification) => !row.read && !known.some(({ id }) => id === row.id);
        const arrived =
          read.state === 'ready' && read.value.kind === 'delta' ? read.value.upserts.filter(isNew) : [];
        const news = arrived.find((each) => each.urgent) ?? arrived[0];
        if (!news) return [changed];

        const text = news.text[currentLanguage()];
        if (news.urgent && app === 'staff' && display.preferences.sound) attention.call(text);
        return [changed, toastShown({ text, tone: news.urgent ? 'warning' : 'info' })];
      }),
    ),
  );
