export type AppName = 'business' | 'individual' | 'staff';

export const APP_PATHS: Readonly<Record<AppName, string>> = {
  business: '',
  individual: '/individual',
  staff: '/staff',
};

/** Which app serves each kind of user. */
export const APP_OF_CATEGORY = { company: 'business', individual: 'individual', internal: 'staff' } as const;

export function appAt(pathname: string): AppName {
  const first = pathname.split('/')[1];
  return first === 'individual' || first === 'staff' ? first : 'business';
}
