// What an editor can do without for a moment: colours, commands, folds and errors. It loads after the page is shown.
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  codeFolding,
  foldEffect,
  foldedRanges,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
  syntaxTree,
  unfoldEffect,
} from "@codemirror/language";
import type { EditorState, StateEffect } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { languages } from "./languages.ts";

export { setDiagnostics } from "@codemirror/lint";

export function extensions(language: string, isEditable: boolean, foldLabel: (from: number) => unknown) {
  return [
    isEditable ? [indentOnInput(), bracketMatching(), keymap.of([indentWithTab])] : [],
    // Ctrl+Enter belongs to the page.
    keymap.of(defaultKeymap.filter(({ key }) => key !== "Mod-Enter")),
    codeFolding({
      preparePlaceholder: (_, { from }) => foldLabel(from),
      placeholderDOM: (_, onclick, text) =>
        Object.assign(document.createElement("button"), {
          className: "fold",
          textContent: `▸ ${text}`,
          onclick,
        }),
    }),
    languages[language] ?? [],
    indentUnit.of("    "),
    syntaxHighlighting(classHighlighter),
  ];
}

/** The effects that leave just these ranges folded. */
export function foldOnly(state: EditorState, folds: { from: number; to: number }[]) {
  const opened: StateEffect<unknown>[] = [];
  foldedRanges(state).between(0, state.doc.length, (from, to) => {
    opened.push(unfoldEffect.of({ from, to }));
  });
  return [...opened, ...folds.map(({ from, to }) => foldEffect.of({ from, to }))];
}

export function isInComment(state: EditorState, offset: number) {
  const { from, text } = state.doc.lineAt(offset);
  const isAtEnd = offset >= from + text.trimEnd().length;
  return syntaxTree(state).resolveInner(offset, isAtEnd ? -1 : 1).name === "comment";
}
