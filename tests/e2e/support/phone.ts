const PHONE = { width: 360, height: 740 };
const SETTLES_WITHIN_FRAMES = 120;

/**
 * In the page: what sticks out, once the page has taken this width. Patience is counted in frames that were drawn and not
 * in seconds, so that a stalled machine is never mistaken for a wide page.
 */
async function overflowAt([width, frames]) {
  const root = document.documentElement;
  const nextFrame = () => new Promise(requestAnimationFrame);
  while (innerWidth !== width) await nextFrame();
  for (let frame = 0; frame < frames && root.scrollWidth > width; frame++) await nextFrame();
  if (root.scrollWidth <= width) return [];
  const sticksOut = (each) => each.getBoundingClientRect().left + each.scrollWidth > width;
  const innermost = [...document.querySelectorAll('body *')].findLast(sticksOut);
  return [`${root.scrollWidth - width} px too wide for a phone, at ${innermost?.outerHTML.slice(0, 200)}`];
}

/** Narrows the window to a phone's, and back. */
export async function faultsOnPhone(page, meanwhile?) {
  const before = page.viewportSize();
  await page.setViewportSize(PHONE);
  const faults = await page.evaluate(overflowAt, [PHONE.width, SETTLES_WITHIN_FRAMES]);
  await meanwhile?.();
  await page.setViewportSize(before);
  return faults;
}
