// The module's side of the page. src/browser/ defines all of these.

type Message =
  | { is: "key"; key: string; shift: boolean; ctrl: boolean; alt: boolean }
  | { is: "edit"; erased: number; text: string }
  | { is: "paste" | "complain"; text: string }
  | { is: "click"; column: number; row: number }
  | { is: "back" | "next" | "play" }
  | { is: "link"; fragment: string }
  | { is: "restore"; snapshot: string }
  | { is: "recover"; script: string }
  | { is: "resize"; columns: number; rows: number }
  | { is: "scheme"; dark: boolean };

type TabRequest =
  | { is: "pick" }
  | { is: "download"; name: string; text: string }
  | { is: "share"; fragment: string }
  | { is: "keep"; script: string | null };

interface Span {
  text: string;
  css: string;
  cells: number | null;
}

interface Frame {
  rows: [number, Span[]][];
  ground: string;
  cursor: [number, number] | null;
  playing: boolean;
  wait: number | null;
  speech: string | null;
  requests: TabRequest[];
}

declare function wasm_bindgen(options: { module_or_path: Uint8Array }): Promise<unknown>;

declare namespace wasm_bindgen {
  class Tab {
    constructor(seed: number);
    static mostBytes(): number;
    take(message: string): boolean;
    receive(name: string, bytes: Uint8Array): void;
    snapshot(): string;
    frame(): string;
  }
}
