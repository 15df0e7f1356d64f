/** See page_state.cpp. */
interface Program {
  startAtAddress(page: string, fragment: string, hasTouch: boolean): void;
  followAddress(fragment: string): void;
  spokenPage(): { title: string; text: string; controls: string; status: string; dialog: string };
  useControl(name: string, value: string): void;

  // For tests, which click where the last frame drew.
  widgetBox(id: string): [x: number, y: number, width: number, height: number] | null;
  drawnText(): string;
}
