// The editor of a quiz's Markdown. It shows a quiz, keeps its history and reports edits.

import { standardKeymap } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { highlighting } from "../editor/language";
import { lineNumbers } from "../editor/line-numbers";
import { overtyping } from "../editor/overtyping";
import { theme } from "../editor/theme";
import { isTyped, showText, undoing } from "../editor/undoing";
import type { Problem } from "../questions/engine";
import { DraftHistory } from "../state/history";
import { draftsKey, type StoredQuiz } from "./kept-quizzes";
import { isOwn } from "./quiz-store";

/** Only syntax highlighting: the engine decides what a line means. */
const marks = StreamLanguage.define({
  token(stream) {
    if (stream.sol()) {
      if (stream.match(/^```.*/)) return "comment";
      if (stream.match(/^(#.*|(answer|goal|settings|vary|explain|solution|points|id):)/))
        return "variableName.definition";
      if (stream.match(/^- \[(x|if .*?)\]/i)) return "string";
    }
    if (stream.match(/^\{\{.*?\}\}/)) return "number";
    stream.next();
    return null;
  },
});

export class QuizEditor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #onChange: (text: string) => void;
  #quiz?: StoredQuiz;
  history = new DraftHistory();

  /** `onChange` hears of every change to the history, whether or not the text has changed. */
  constructor(root: ShadowRoot, onChange: (text: string) => void) {
    this.#onChange = onChange;
    addEventListener("storage", (event) => this.history.onStorage(event));
    this.#extensions = [
      // Tab is left unbound, so that it moves on to the next control.
      keymap.of(standardKeymap),
      undoing(() => this.history),
      lineNumbers,
      marks,
      highlighting,
      overtyping,
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Quiz text", tabindex: "0" }),
      EditorView.updateListener.of(
        (update) => isTyped(update) && this.history.edit(update.state.doc.toString()),
      ),
    ];
    this.#view = new EditorView({ root, extensions: this.#extensions });
  }

  get dom(): HTMLElement {
    return this.#view.dom;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Each quiz has its own history, or Undo would write one over another. */
  show(quiz: StoredQuiz): void {
    const shown = this.#quiz;
    this.#quiz = quiz;
    // The first edit of a ready-made quiz makes a copy, which carries on with its history.
    const isCopy = shown && !isOwn(shown) && isOwn(quiz) && quiz.text === this.text;
    if (quiz.id !== shown?.id && !isCopy) this.#begin(quiz);
    else if (isCopy) this.history.attach(draftsKey(quiz.id));
    this.history.switchTo(quiz.text);
  }

  #begin(quiz: StoredQuiz): void {
    const history = new DraftHistory(quiz.text);
    if (isOwn(quiz)) history.attach(draftsKey(quiz.id));
    history.switchTo(quiz.text);
    this.history = history;
    this.#view.setState(EditorState.create({ doc: quiz.text, extensions: this.#extensions }));
    history.subscribe(() => {
      showText(this.#view, history.text);
      this.#onChange(history.text);
    });
  }

  /** Where the cursor is, while the teacher is in the editor. */
  get line(): number | null {
    const { hasFocus, state } = this.#view;
    return hasFocus ? state.doc.lineAt(state.selection.main.head).number : null;
  }

  append(block: string): void {
    const { text } = this;
    const changes = { from: text.trimEnd().length, to: text.length, insert: `\n\n${block}` };
    const anchor = changes.from + changes.insert.length;
    this.#view.dispatch({ changes, selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  underline(problems: Problem[]): void {
    const underlines = problems.map(({ line, message }) => ({
      ...this.#line(line),
      severity: "error" as const,
      message,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, underlines));
  }

  select(line: number): void {
    const { from, to } = this.#line(line);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  #line(number: number): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(number, doc.lines)));
    return { from, to };
  }
}
