/** A code's name for people who read English: `pendingApproval` is "Pending approval". */
export function wordsOf(code: string): string {
  const words = code.replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}
