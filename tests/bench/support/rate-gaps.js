/** The longest wait between two rate frames while the work runs. */
export async function withLongestGap(socket, work) {
  const times = [performance.now()];
  const note = () => times.push(performance.now());
  socket.on('rates', note);
  const value = await work();
  socket.off('rates', note);
  note();
  return { value, gapMs: Math.max(...times.slice(1).map((time, index) => time - times[index])) };
}
