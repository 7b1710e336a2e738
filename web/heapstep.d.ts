// The module's side of the page. src/host/browser/ defines all of these.

type Message =
  | { is: "key"; key: string; shift: boolean; ctrl: boolean; alt: boolean }
  | { is: "text" | "paste" | "confirm" | "complain"; text: string }
  | { is: "enter" | "back" | "next" | "play" | "return" }
  | { is: "assign"; state: string | null }
  | { is: "merge"; state: string }
  | { is: "picture"; name: string | null }
  | { is: "run"; line: string }
  | { is: "pick"; seat: number }
  | { is: "vertex"; number: number }
  | { is: "choose"; nth: number }
  | { is: "present"; on: boolean }
  | { is: "speed"; speed: number }
  | { is: "seek"; step: number }
  | { is: "edit"; line: number; text: string }
  | { is: "script"; shown: boolean }
  | { is: "link"; fragment: string }
  | { is: "restore"; snapshot: string }
  | { is: "recover"; script: string };

type TabRequest =
  | { is: "pick" }
  | { is: "download"; name: string; text: string }
  | { is: "picture"; name: string | null; svg: string }
  | { is: "share"; fragment: string }
  | { is: "dialog"; html: string }
  | { is: "theme"; name: string };

interface View {
  slide: string;
  reply: [string, string] | null;
  script: string | null;
  title: string | null;
  place: { at: number; last: number; name: string; isAsked: boolean };
  choices: string[];
  hint: string | null;
  suggestions: [string, string][];
  kind: string;
  order: string;
  topic: string | null;
  speed: number;
  picked: number | null;
  hasContents: boolean;
  hasQuestions: boolean;
  isPlaying: boolean;
  isPresenting: boolean;
  isInLesson: boolean;
  isLocked: boolean;
  work: { key: string; title: string; isBegun: boolean };
}

interface Update {
  view: View;
  text: string | null;
  blamed: [number, number] | null;
  travel: number;
  wait: number | null;
  speech: string | null;
  requests: TabRequest[];
  report: { score: number | null; state: unknown } | null;
  away: boolean;
}

declare function wasm_bindgen(options: { module_or_path: Uint8Array }): Promise<unknown>;

declare namespace wasm_bindgen {
  class Tab {
    constructor(seed: number);
    static mostBytes(): number;
    static kinds(): string[];
    take(message: string): boolean;
    receive(name: string, bytes: Uint8Array): void;
    holdRecords(stored: string): void;
    changedRecords(): string;
    snapshot(): string;
    update(): string;
  }
}
