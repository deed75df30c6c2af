// Colours and indentation. A few patterns stand in for a grammar, which would weigh more than they are worth.
import { StreamLanguage } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import type { Extension } from "@codemirror/state";

const words = (list: string) => new RegExp(`(?:${list.replaceAll(" ", "|")})\\b`);

const rust = simpleMode({
  start: [
    { regex: /\/\/.*/, token: "comment" },
    { regex: /\/\*/, token: "comment", push: "comment" },
    { regex: /[bc]?r(?:"[^"]*"|#+".*?"#+)|b?'(?:[^'\\]|\\.[^']*)'/, token: "string" },
    { regex: /[bc]?"/, token: "string", push: "string" },
    { regex: words("\\d\\w* true false"), token: "atom" },
    {
      regex: words("as break const continue crate dyn else enum extern fn for if impl in"),
      token: "keyword",
    },
    { regex: words("let loop match mod move mut pub ref return self static struct super"), token: "keyword" },
    { regex: words("trait type unsafe use where while"), token: "keyword" },
    { regex: words("[iu]\\d+ [iu]size bool char str [A-Z]\\w*"), token: "type" },
    { regex: /\w+!(?!=)/, token: "macroName" },
    { regex: /[\w\u0080-\uffff]+/, token: "variable" },
    { regex: /[{[(]/, indent: true },
    { regex: /[}\])]/, dedent: true },
  ],
  string: [
    { regex: /"/, token: "string", pop: true },
    { regex: /[^\\"]+|\\.?/, token: "string" },
  ],
  comment: [
    { regex: /\/\*/, token: "comment", push: "comment" },
    { regex: /\*\//, token: "comment", pop: true },
    { regex: /[^*/]+|./, token: "comment" },
  ],
  languageData: {
    name: "rust",
    dontIndentStates: ["comment", "string"],
    indentOnInput: /^\s*[}\])]$/,
    commentTokens: { line: "//" },
  },
});

const bils = simpleMode({
  start: [
    { regex: /#.*/, token: "comment" },
    { regex: /\(\*/, token: "comment", next: "comment" },
    { regex: words("as begin else end fun if in let match mod not rec ref then with"), token: "keyword" },
    { regex: words("bool int list unit"), token: "type" },
    { regex: words("\\d+ true false _bot_"), token: "atom" },
    { regex: /[A-Za-z][\w']*/, token: "variable" },
  ],
  comment: [
    { regex: /.*?\*\)/, token: "comment", next: "start" },
    { regex: /.+/, token: "comment" },
  ],
});

export const languages: Record<string, Extension> = {
  rust: StreamLanguage.define(rust),
  bils: StreamLanguage.define(bils),
  plain: [],
};
