/** What a column asks for, in pixels. */
export interface Claim {
  /** Below this a figure or a button would be cut, or a name could not be recognised. */
  readonly least: number;
  /** It shows all that it holds. */
  readonly whole: number;
  /** What its screen gave it, which keeps it steady while rows come and go. */
  readonly usual: number;
  /** Its share of what is left over. */
  readonly flex: number;
}

const sum = (widths: readonly number[]) => widths.reduce((total, width) => total + width, 0);

/** The longest texts give way first, and all to the same width. */
function squeezed(claims: readonly Claim[], room: number): number[] {
  const cappedAt = (cap: number) => claims.map(({ least, whole }) => Math.max(least, Math.min(whole, cap)));
  let cap = Math.min(room, Math.max(...claims.map(({ whole }) => whole)));
  while (sum(cappedAt(cap)) > room) cap--;
  return cappedAt(cap);
}

/** Hands out `spare` in proportion to `weights`, in whole pixels. */
function widened(widths: readonly number[], weights: readonly number[], spare: number): number[] {
  const upTo = (at: number) => Math.floor((spare * sum(weights.slice(0, at))) / (sum(weights) || 1));
  return widths.map((width, at) => width + upTo(at + 1) - upTo(at));
}

/** Widths that fill the room. Where even the least would exceed it, the grid scrolls, so nothing is squeezed. */
export function shareWidth(claims: readonly Claim[], room: number): number[] {
  const whole = claims.map((claim) => claim.whole);
  const flex = claims.map((claim) => claim.flex);
  if (sum(claims.map((claim) => claim.least)) > room)
    return claims.map(({ least, whole, usual }) => Math.max(least, Math.min(whole, usual)));
  if (sum(whole) > room) {
    const widths = squeezed(claims, room);
    return widened(widths, flex, room - sum(widths));
  }
  const lacking = claims.map((claim) => Math.max(0, claim.usual - claim.whole));
  const steady = widened(whole, lacking, Math.min(sum(lacking), room - sum(whole)));
  return widened(steady, flex, room - sum(steady));
}
