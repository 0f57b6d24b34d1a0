/** WCAG's relative luminance of `#rrggbb`. */
function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => {
    const channel = parseInt(colour.slice(at, at + 2), 16) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Whether text in the darker colour meets WCAG AA on the lighter one. */
export function isReadableOn(dark: string, light: string): boolean {
  return (luminance(light) + 0.05) / (luminance(dark) + 0.05) >= 4.5;
}
