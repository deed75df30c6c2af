// CodeMirror behind the few calls that the page makes. Offsets count UTF-16 units; lists arrive as JSON.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { rust } from "@codemirror/lang-rust";
import {
  bracketMatching,
  codeFolding,
  foldEffect,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
  unfoldAll,
} from "@codemirror/language";
import { oCaml } from "@codemirror/legacy-modes/mode/mllike";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import styles from "../../static/styles/editor.css" with { type: "text" };

/** A range with a class, a fold's label or an error's message. An empty mark is on its whole line. */
type Range = { from: number; to: number; text: string };

const languages: Record<string, Extension> = { rust: rust(), bils: StreamLanguage.define(oCaml), plain: [] };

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

const layers = { tints: markLayer(), marks: markLayer() };

export class Editor {
  #view: EditorView;
  #language = new Compartment();
  #foldLabels = new Map<number, string>();
  #isSettingText = false;

  constructor(
    host: HTMLElement,
    label: string,
    editable: boolean,
    onEdit: (text: string) => void,
    onPoint: (offset: number) => void,
  ) {
    // In a shadow root CodeMirror adopts its styles, so the page's policy needs no inline ones.
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    const editing = [
      history(),
      indentOnInput(),
      bracketMatching(),
      keymap.of([...historyKeymap, indentWithTab]),
    ];
    this.#view = new EditorView({
      parent: root,
      extensions: [
        editable ? editing : EditorState.readOnly.of(true),
        // Ctrl+Enter and dropped files belong to the page.
        keymap.of(defaultKeymap.filter(({ key }) => key !== "Mod-Enter")),
        EditorView.domEventHandlers({
          drop: (event) => Boolean(event.dataTransfer?.files.length),
          // Left to replace a selection itself, Chromium writes an inline style, which the policy forbids.
          beforeinput: ({ inputType, data }, view) => {
            if (!editable || inputType !== "insertText" || view.state.selection.main.empty) return false;
            view.dispatch(view.state.replaceSelection(data ?? ""), { userEvent: "input.type" });
            return true;
          },
          mousemove: (event, view) => {
            const offset = view.posAtCoords(event);
            if (offset !== null && !event.buttons) onPoint(offset);
          },
        }),
        EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
          if (this.#isSettingText) return;
          if (docChanged) onEdit(state.doc.toString());
          if (selectionSet) onPoint(state.selection.main.head);
        }),
        codeFolding({
          preparePlaceholder: (_, { from }) => this.#foldLabels.get(from),
          placeholderDOM: (_, onclick, text) =>
            Object.assign(document.createElement("button"), {
              className: "fold",
              textContent: `▸ ${text}`,
              onclick,
            }),
        }),
        this.#language.of([]),
        layers.tints.field,
        layers.marks.field,
        lineNumbers(),
        indentUnit.of("    "),
        syntaxHighlighting(classHighlighter),
        editable ? EditorView.lineWrapping : [],
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      ],
    });
  }

  /** Replaces only the part that changed, which keeps the reader's place. */
  setText(text: string) {
    const old = this.#view.state.doc.toString();
    if (old === text) return;
    const shorter = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.#isSettingText = true;
    this.#view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    });
    this.#isSettingText = false;
  }

  setLanguage(name: string) {
    this.#view.dispatch({ effects: this.#language.reconfigure(languages[name] ?? []) });
  }

  setMarks(layer: keyof typeof layers, json: string) {
    const marks = this.#ranges(json).map(({ from, to, text }) =>
      from === to
        ? Decoration.line({ class: text }).range(this.#view.state.doc.lineAt(from).from)
        : Decoration.mark({ class: text }).range(from, to),
    );
    this.#view.dispatch({ effects: layers[layer].set.of(Decoration.set(marks, true)) });
  }

  setFolds(json: string) {
    const folds = this.#ranges(json);
    this.#foldLabels = new Map(folds.map(({ from, text }) => [from, text]));
    unfoldAll(this.#view);
    this.#view.dispatch({ effects: folds.map(({ from, to }) => foldEffect.of({ from, to })) });
  }

  setErrors(json: string) {
    const errors = this.#ranges(json).map(({ from, to, text }) => ({
      from,
      to,
      message: text,
      severity: "error" as const,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, errors));
  }

  /** Scrolls this editor, and never the page around it. */
  reveal(offset: number) {
    const { top } = this.#view.lineBlockAt(Math.min(offset, this.#view.state.doc.length));
    const { scrollDOM: scroller, defaultLineHeight } = this.#view;
    const bottom = scroller.scrollTop + scroller.clientHeight - 2 * defaultLineHeight;
    if (top < scroller.scrollTop || top > bottom) scroller.scrollTop = top - scroller.clientHeight / 3;
  }

  destroy() {
    this.#view.destroy();
  }

  /** The user may have typed since the ranges were worked out. */
  #ranges(json: string): Range[] {
    return (JSON.parse(json) as Range[]).filter(({ to }) => to <= this.#view.state.doc.length);
  }
}
