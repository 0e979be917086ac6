// One student at one question: their variant, their entry and its mark. The engine decides all three.

import { Fault } from "../engine/fault";
import type { Reply, Wording } from "../generated/course/foldlab";
import { explain } from "../state/errors";
import { writeStored } from "../state/storage";
import { Store } from "../state/store";
import { type Asked, engine, type Mark } from "./engine";
import type { Answer, StudentReply } from "./host";
import type { SavedWork } from "./work";

/** What the page says of a question. */
export interface QuestionData {
  kind: Asked["kind"];
  variants: number;
  /** A lesson that holds this question alone. */
  source: string;
  seed: number;
  /** Where its work is stored, unless the page keeps the answers. */
  key: string | null;
}

interface AttemptState {
  /** Null while it is being drawn. */
  variant: number | null;
  /** Null where the page's own HTML will do, which spares loading the engine. */
  wording: Wording | null;
  /** Only for a review, since a key may take a run. */
  asked: Asked | null;
  entry: SavedWork["entry"] | null;
  verdict: (Mark & { answer: Answer; restored: boolean }) | null;
  isMarking: boolean;
  /** Why there is no verdict, or no question. */
  failure: { text: string; retry?: () => unknown } | null;
  isKept: boolean;
}

export class Attempt extends Store<AttemptState> {
  readonly #question: QuestionData;
  /** Counts the entries and the checks, so that a late answer to an old one is dropped. */
  #turn = 0;
  #wantsKey = false;

  constructor(question: QuestionData, earlier: SavedWork | null) {
    const work = earlier && earlier.variant < question.variants ? earlier : null;
    const variant = work?.variant ?? (question.variants > 1 ? null : 0);
    const entry = work?.entry ?? null;
    super({
      variant,
      wording: null,
      asked: null,
      entry,
      verdict: null,
      isMarking: false,
      failure: null,
      isKept: true,
    });
    this.#question = question;
  }

  get isReady(): boolean {
    return this.#question.variants === 1 || this.state.wording !== null;
  }

  /** Fetches the student's own wording. */
  async ask({ withKey = false } = {}): Promise<void> {
    const { source, seed } = this.#question;
    this.#wantsKey = withKey;
    try {
      const variant = this.state.variant ?? (await engine().ask("questionVariant", source, 0, seed));
      const wording = await engine().ask("wordQuestion", source, 0, variant);
      this.update({ variant, wording, failure: null });
      if (withKey) this.update({ asked: await engine().ask("askQuestion", source, 0, variant) });
    } catch (error) {
      this.update({ failure: failureOf(error, () => this.ask({ withKey })) });
    }
  }

  enter(entry: SavedWork["entry"] | null): void {
    if (entry === this.state.entry) return;
    this.#turn++;
    this.update({ entry, verdict: null, isMarking: false, failure: null });
    this.#keep(false);
  }

  /** Null without an entry. Rejects if what was typed is no number. */
  async reply(): Promise<StudentReply | null> {
    const { entry } = this.state;
    if (entry === null) return null;
    if (typeof entry === "number") return { option: entry };
    if (this.#question.kind === "fix") return { settings: entry };
    const number = await engine().ask("readNumber", entry);
    if (number === undefined)
      throw new Error(`“${entry.trim()}” is not a number. Write one like 12, 0.75 or 75%.`);
    return { number, typed: entry.trim() };
  }

  async check({ restored = false } = {}): Promise<void> {
    const [turn, { variant }] = [++this.#turn, this.state];
    if (variant === null) return;
    if (!restored) this.#keep(true);
    this.update({ verdict: null, isMarking: true, failure: null });
    let outcome: Partial<AttemptState>;
    try {
      const reply = await this.reply();
      const marked =
        reply && (await engine().ask("markQuestion", this.#question.source, 0, variant, forEngine(reply)));
      outcome = { verdict: marked && { ...marked, answer: { variant, reply }, restored } };
    } catch (error) {
      outcome = { failure: failureOf(error, () => (restored ? this.#resume() : this.check())) };
    }
    if (turn === this.#turn) this.update({ ...outcome, isMarking: false });
  }

  /** After a fault, the wording may be missing as well as the mark. */
  async #resume(): Promise<void> {
    await this.ask({ withKey: this.#wantsKey });
    await this.check({ restored: true });
  }

  #keep(isChecked: boolean): void {
    const [{ key }, { variant, entry }] = [this.#question, this.state];
    if (key) this.update({ isKept: writeStored(key, entry === null ? null : { variant, entry, isChecked }) });
  }
}

/** The engine reads a number from what was typed, since a per cent sign can change what it means. */
export function forEngine(reply: StudentReply): Reply {
  return "number" in reply ? { typed: reply.typed ?? String(reply.number) } : reply;
}

function failureOf(error: unknown, retry: () => unknown): AttemptState["failure"] {
  return { text: explain(error), retry: error instanceof Fault ? retry : undefined };
}
