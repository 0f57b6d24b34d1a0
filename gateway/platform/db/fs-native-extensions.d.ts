declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on the open file, and says whether it got it. */
  export function tryLock(fd: number): boolean;
}
