// CodeMirror behind the few calls that the page makes. Offsets count UTF-16 units; lists arrive as JSON.
import {
  Compartment,
  EditorState,
  StateEffect,
  StateField,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, lineNumbers } from "@codemirror/view";
import styles from "../../static/styles/editor.css" with { type: "text" };

/** A range with a class, a fold's label or an error's message. An empty mark is on its whole line. */
type Range = { from: number; to: number; text: string };

const MAX_HANG = 16;
/** Typing with no longer pause than this, in milliseconds, is undone in one step. */
const TYPING_PAUSE = 500;

/** The pointer must rest this long to point, so that it can cross other code on its way to Why. */
const POINTER_REST = 140;

let extras: typeof import("./extras.ts") | undefined;

export async function loadExtras() {
  extras ??= await import("./extras.ts");
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

function markLayer() {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => effects.find((it) => it.is(set))?.value ?? marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { set, field };
}

const layers = { tints: markLayer(), linked: markLayer(), marks: markLayer() };

/** A line that wraps goes on a little to the right of its own indentation. */
const hangingIndent = EditorView.decorations.of(({ state, viewportLineBlocks }) =>
  Decoration.set(
    viewportLineBlocks.map(({ from }) => {
      const width = Math.min(state.doc.lineAt(from).text.search(/[^ ]|$/) + 2, MAX_HANG);
      const style = `padding-left: calc(${width}ch + 6px); text-indent: -${width}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  ),
);

/** The nearest offset in a line's code, so that its margins stand for its statement. */
function inCode({ doc }: EditorState, offset: number) {
  const { from, text } = doc.lineAt(offset);
  const end = from + text.trimEnd().replace(/[;,]$/, "").length;
  return Math.max(from + text.search(/\S|$/), Math.min(offset, end));
}

export class Editor {
  #view: EditorView;
  #extras = new Compartment();
  #language = "";
  #foldLabels = new Map<number, string>();
  #queue: Transaction[] = [];
  #isEditable: boolean;
  #isDestroyed = false;
  #isFlushing = false;
  #rest?: ReturnType<typeof setTimeout>;
  #lastTyped = -Infinity;
  /** Whether the next text is the answer to an undo or a redo. */
  #isTravelling = false;

  constructor(
    host: HTMLElement,
    label: string,
    editable: boolean,
    onEdit: (text: string, continues: boolean) => void,
    onTravel: (isRedo: boolean) => void,
    onPoint: (offset: number | undefined, isHover: boolean) => void,
  ) {
    this.#isEditable = editable;
    // In a shadow root CodeMirror adopts its styles, so the page's policy needs no inline ones.
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    const travel = (isRedo: boolean) => {
      [this.#isTravelling, this.#lastTyped] = [true, -Infinity];
      onTravel(isRedo);
      return true;
    };
    const point = (state: EditorState, near: number, isHover: boolean) => {
      const offset = inCode(state, near);
      // A comment in the pair file is a part of what it explains.
      const isComment = this.#language === "rust" && extras?.isInComment(state, offset);
      onPoint(isComment ? undefined : offset, isHover);
    };
    const editing = EditorView.domEventHandlers({
      // `keyCode` is the Latin letter on any layout, and with Caps Lock. Ctrl+Alt types a character.
      keydown: ({ keyCode, ctrlKey, metaKey, altKey, shiftKey }) => {
        const letter = (ctrlKey || metaKey) && !altKey && String.fromCharCode(keyCode);
        return letter === "Z" ? travel(shiftKey) : letter === "Y" && ctrlKey && travel(true);
      },
      // The browser's own undo, as from its menu, knows nothing of which pair is open.
      beforeinput: ({ inputType }) => inputType.startsWith("history") && travel(inputType === "historyRedo"),
    });
    this.#view = new EditorView({
      parent: root,
      extensions: [
        editable ? editing : EditorState.readOnly.of(true),
        EditorView.domEventHandlers({
          // Dropped files belong to the page.
          drop: (event) => Boolean(event.dataTransfer?.files.length),
          // Left to replace a selection itself, Chromium writes an inline style, which the policy forbids.
          beforeinput: ({ inputType, data }, view) => {
            if (!editable) return true;
            if (inputType !== "insertText" || view.state.selection.main.empty) return false;
            view.dispatch(view.state.replaceSelection(data ?? ""), { userEvent: "input.type" });
            return true;
          },
          mousemove: (event, view) => {
            clearTimeout(this.#rest);
            if (event.buttons) return;
            this.#rest = setTimeout(
              () => point(view.state, view.posAtCoords(event, false), true),
              POINTER_REST,
            );
          },
          mouseleave: () => clearTimeout(this.#rest),
        }),
        EditorView.updateListener.of(({ docChanged, selectionSet, state, transactions }) => {
          if (this.#isFlushing || !(docChanged || selectionSet)) return;
          const isTyped = transactions.every(
            (it) => it.isUserEvent("input.type") || it.isUserEvent("delete"),
          );
          const continues = isTyped && performance.now() - this.#lastTyped < TYPING_PAUSE;
          this.#lastTyped = isTyped ? performance.now() : -Infinity;
          if (docChanged) onEdit(state.doc.toString(), continues);
          clearTimeout(this.#rest);
          if (selectionSet) point(state, state.selection.main.head, false);
        }),
        this.#extras.of([]),
        Object.values(layers).map((layer) => layer.field),
        lineNumbers(),
        EditorView.lineWrapping,
        hangingIndent,
        EditorView.contentAttributes.of({
          "aria-label": label,
          tabindex: "0",
          inputmode: editable ? "text" : "none",
        }),
      ],
    });
  }

  /** Replaces only the part that changed, which keeps the reader's place. */
  setText(text: string) {
    const old = this.#state.doc.toString();
    const isTravelling = this.#isTravelling;
    this.#isTravelling = false;
    if (old === text) return;
    this.#lastTyped = -Infinity;
    const shorter = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.#enqueue({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      ...(isTravelling && {
        selection: { anchor: text.length - kept },
        effects: EditorView.scrollIntoView(from),
      }),
    });
  }

  setLanguage(name: string) {
    this.#language = name;
    if (extras) return this.#configure();
    const later = () => {
      if (this.#isDestroyed) return;
      this.#configure();
      this.flush();
    };
    // The page reports a failure, since its first request waits for them too.
    loadExtras().then(later, () => {});
  }

  setMarks(layer: keyof typeof layers, json: string) {
    const { doc } = this.#state;
    const marks = this.#ranges(json).flatMap(({ from, to, text }) => {
      if (from === to) return Decoration.line({ class: text }).range(doc.lineAt(from).from);
      // A mark over several lines leaves their indentation bare.
      return [...doc.sliceString(from, to).matchAll(/\S.*/g)].map(({ index, 0: part }) =>
        Decoration.mark({ class: text }).range(from + index, from + index + part.length),
      );
    });
    this.#enqueue({ effects: layers[layer].set.of(Decoration.set(marks, true)) });
  }

  setFolds(json: string) {
    const folds = this.#ranges(json);
    this.#foldLabels = new Map(folds.map(({ from, text }) => [from, text]));
    this.#enqueue({ effects: extras?.foldOnly(this.#state, folds) });
  }

  setErrors(json: string) {
    const errors = this.#ranges(json).map(({ from, to, text }) => ({
      from,
      to,
      message: text,
      severity: "error" as const,
    }));
    if (extras) this.#enqueue(extras.setDiagnostics(this.#state, errors));
  }

  /** Shows what the setters changed. They wait for this, since each update of the view costs a layout. */
  flush() {
    this.#isFlushing = true;
    if (this.#queue.length) this.#view.dispatch(this.#queue.splice(0));
    this.#isFlushing = false;
  }

  /** Scrolls this editor, and never the page around it. */
  reveal(offset: number) {
    const { top } = this.#view.lineBlockAt(Math.min(offset, this.#view.state.doc.length));
    const { scrollDOM: scroller, defaultLineHeight } = this.#view;
    const bottom = scroller.scrollTop + scroller.clientHeight - 2 * defaultLineHeight;
    if (top < scroller.scrollTop || top > bottom) scroller.scrollTop = top - scroller.clientHeight / 3;
  }

  /** Takes the user to a place, wherever on the page this editor is. */
  select(from: number, to: number) {
    const { length } = this.#view.state.doc;
    const selection = { anchor: Math.min(to, length), head: Math.min(from, length) };
    this.#view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.head, { yMargin: 60 }) });
    this.#view.focus();
  }

  destroy() {
    this.#isDestroyed = true;
    clearTimeout(this.#rest);
    this.#view.destroy();
  }

  get #state() {
    return (this.#queue.at(-1) ?? this.#view).state;
  }

  #configure() {
    const all = extras?.extensions(this.#language, this.#isEditable, (from) => this.#foldLabels.get(from));
    this.#enqueue({ effects: this.#extras.reconfigure(all ?? []) });
  }

  #enqueue(change: TransactionSpec) {
    this.#queue.push(this.#state.update(change));
  }

  /** The user may have typed since the ranges were worked out. */
  #ranges(json: string): Range[] {
    return (JSON.parse(json) as Range[]).filter(({ to }) => to <= this.#state.doc.length);
  }
}
