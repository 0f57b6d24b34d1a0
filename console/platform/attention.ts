/** Gets the attention of someone who is looking at another window. */
export interface Attention {
  call(text: string): void;
}

let audio: AudioContext | undefined;

function chime(): void {
  // Browsers refuse sound until the user has touched the page.
  if (!navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.08 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.4);
}

export function askForDesktopNotices(): void {
  if ('Notification' in window && Notification.permission === 'default')
    void Notification.requestPermission();
}

export const browserAttention: Attention = {
  call(text) {
    chime();
    if (!document.hasFocus() && 'Notification' in window && Notification.permission === 'granted')
      new Notification(document.title, { body: text });
  },
};
