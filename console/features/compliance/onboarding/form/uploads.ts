// Uploads that are on their way. They outlive the page of the form that began them.
import { BehaviorSubject, firstValueFrom, filter } from 'rxjs';
import { useObservable } from '#console/platform/hooks/use-observable';

const underWay$ = new BehaviorSubject(0);
const askBeforeUnload = (event: BeforeUnloadEvent) => event.preventDefault();

export async function whileUploading(upload: () => Promise<void>): Promise<void> {
  underWay$.next(underWay$.value + 1);
  addEventListener('beforeunload', askBeforeUnload);
  try {
    await upload();
  } finally {
    underWay$.next(underWay$.value - 1);
    if (underWay$.value === 0) removeEventListener('beforeunload', askBeforeUnload);
  }
}

export const uploadsEnded = () => firstValueFrom(underWay$.pipe(filter((count) => count === 0)));

export const useIsUploading = () => (useObservable(underWay$) ?? underWay$.value) > 0;
