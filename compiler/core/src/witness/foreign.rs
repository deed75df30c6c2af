//! Calls to C, told from the callbacks of `library/ffi/calls.rs`, and stubs that act them out.
//!
//! The blocks of memory that C has been given are named `m1`, `m2` and so on.

use bils::Value;
use front::C_PARAMETER;

use super::layout::{text_of, unpack};
use super::printer::formatted;
use super::source::SideModule;
use super::story::{Call, Event, Story};
use super::text::HOLE;

#[derive(Clone, Copy, PartialEq)]
struct Word {
    at: i64,
    /// 0 for a pointer, whose `value` is its offset in `block`.
    size: i64,
    block: i64,
    value: i64,
}

/// What C is shown: a call, its own answer (with no name), or what is left at the end (as `return`).
pub(super) struct Observation {
    pub name: String,
    words: Vec<Word>,
    memory: Vec<Vec<Word>>,
    /// The memory in the observation before.
    earlier: Vec<Vec<Word>>,
}

pub(super) fn is_c(call: &Call) -> bool {
    call.callee.name.starts_with(C_PARAMETER)
}

/// Whether rustc's build makes this call too. One call to C is several of the library's callbacks.
pub(super) fn is_real(call: &Call) -> bool {
    match &call.arguments[..] {
        _ if !is_c(call) => true,
        [name, _, _] => !matches!(text_of(name).as_str(), "" | "return"),
        _ => false,
    }
}

/// Each call to C in the order made, with its answer if the story goes that far.
fn exchanges(observations: &[Observation]) -> Vec<(&Observation, Option<&Observation>)> {
    let (mut exchanges, mut open) = (Vec::new(), Vec::new());
    for observation in observations {
        if !observation.is_answer() {
            open.push(exchanges.len());
            exchanges.push((observation, None));
        } else if let Some(index) = open.pop() {
            exchanges[index].1 = Some(observation);
        }
    }
    exchanges
}

fn list(value: &Value) -> &[Value] {
    if let Value::List(items) = value {
        items
    } else {
        &[]
    }
}

fn words(value: &Value) -> Vec<Word> {
    let word = |word| {
        let part = |index: usize| match unpack(word, 4).get(index) {
            Some(Value::Int(part)) => i64::try_from(part).unwrap_or(0),
            _ => 0,
        };
        Word {
            at: part(0),
            size: part(1),
            block: part(2),
            value: part(3),
        }
    };
    list(value).iter().map(word).collect()
}

/// One for each of the story's rounds.
pub(super) fn observations(story: &Story) -> Vec<Option<Observation>> {
    let mut last = Vec::new();
    let observation = |reply: Option<&Event>| match reply? {
        Event::Calls(call) if is_c(call) && call.arguments.len() == 3 => {
            let memory: Vec<_> = list(&call.arguments[2]).iter().map(words).collect();
            let earlier = std::mem::replace(&mut last, memory.clone());
            Some(Observation {
                name: text_of(&call.arguments[0]),
                words: words(&call.arguments[1]),
                memory,
                earlier,
            })
        }
        _ => None,
    };
    story
        .rounds
        .iter()
        .map(|round| round.reply.as_ref())
        .map(observation)
        .collect()
}

impl Word {
    fn text(self) -> String {
        match self {
            Word {
                size: 0, block: 0, ..
            } => "null".to_owned(),
            Word {
                size: 0,
                block,
                value: 0,
                ..
            } => format!("&m{block}"),
            Word {
                size: 0,
                block,
                value,
                ..
            } => format!("&m{block} + {value} bytes"),
            Word { value, .. } => value.to_string(),
        }
    }

    fn rust_type(self) -> &'static str {
        match self.size {
            1 => "u8",
            2 => "u16",
            4 => "i32",
            _ => "i64",
        }
    }

    fn place(self, block: usize) -> String {
        format!(
            "*((BLOCKS[{block}] + {}) as *mut {})",
            self.at,
            self.rust_type()
        )
    }

    fn expression(self) -> String {
        format!("(BLOCKS[{}] + {}) as _", self.block, self.value).replace("BLOCKS[0] + ", "0i64 + ")
    }
}

impl Observation {
    pub fn is_answer(&self) -> bool {
        self.name.is_empty()
    }

    pub fn is_last(&self) -> bool {
        self.name == "return"
    }

    /// The blocks worth telling, by number: those that a call is given, and those that have changed.
    fn told_blocks(&self) -> impl Iterator<Item = (usize, &Vec<Word>)> {
        (1..).zip(&self.memory).filter(|(number, words)| {
            let is_given =
                !self.is_answer() && self.words.iter().any(|word| word.block == *number as i64);
            !words.is_empty() && (is_given || self.earlier.get(number - 1) != Some(words))
        })
    }

    /// `word` writes an argument, or a word of the block that has this number.
    fn text_with(
        &self,
        word: &mut impl FnMut(Word, Result<usize, usize>) -> String,
    ) -> Option<String> {
        let own: Vec<_> = self
            .words
            .iter()
            .enumerate()
            .map(|(index, own)| word(*own, Ok(index)))
            .collect();
        let blocks = self.told_blocks().map(|(number, words)| {
            let words: Vec<_> = words.iter().map(|own| word(*own, Err(number))).collect();
            format!("m{number} = [{}]", words.join(", "))
        });
        let (own, blocks) = (own.join(", "), blocks.collect::<Vec<_>>().join(", "));
        let with = if blocks.is_empty() {
            String::new()
        } else {
            format!(" with {blocks}")
        };
        match &*self.name {
            "return" => (!blocks.is_empty()).then(|| format!("leaves {blocks}")),
            "" => Some(format!("returns {own}").trim_end().to_owned() + &with),
            name => Some(format!("calls {name}({own}){with}")),
        }
    }

    pub fn text(&self) -> Option<String> {
        self.text_with(&mut |word, _| word.text())
    }

    /// Statements that learn where the blocks are, and tell what the real memory holds.
    fn looking(&self) -> Vec<String> {
        let (mut lines, mut parts) = (Vec::new(), Vec::new());
        let template = self.text_with(&mut |word, source| {
            let real = match source {
                Ok(index) => format!("argument{index} as {}", word.rust_type()),
                Err(block) => word.place(block),
            };
            if word.size == 0 && word.block != 0 {
                lines.push(format!(
                    "BLOCKS[{}] = ({real}) - {};",
                    word.block, word.value
                ));
            }
            parts.push(match word.size {
                0 => format!(
                    "if ({real}) == 0 {{ \"null\" }} else {{ {:?} }}",
                    word.text().replace("null", "&?")
                ),
                _ => real,
            });
            HOLE.to_owned()
        });
        lines.extend(
            template.map(|template| format!("crate::tell({});", formatted(&template, parts))),
        );
        lines
    }

    /// Statements that do what C has answered, and give its result.
    fn acting(&self) -> Vec<String> {
        let new = self.earlier.len() + 1..=self.memory.len();
        let mut lines: Vec<_> = new
            .map(|block| {
                format!("BLOCKS[{block}] = vec![0u64; 1 << 16].leak().as_mut_ptr() as i64;")
            })
            .collect();
        for (block, words) in (1..).zip(&self.memory) {
            let changed = words.iter().filter(|word| {
                self.earlier
                    .get(block - 1)
                    .is_none_or(|old| !old.contains(word))
            });
            lines.extend(
                changed.map(|word| format!("{} = {};", word.place(block), word.expression())),
            );
        }
        lines.push(
            self.words
                .first()
                .map_or("0".to_owned(), |result| result.expression()),
        );
        lines
    }
}

/// Items that stand in for each of the module's foreign functions, and a statement for when the entry has returned.
pub(super) fn stubs(story: &Story, module: &SideModule) -> (Vec<String>, Option<String>) {
    let observations: Vec<Observation> = observations(story).into_iter().flatten().collect();
    let blocks = observations
        .iter()
        .map(|observation| observation.memory.len())
        .max()
        .unwrap_or(0);
    let mut lines = vec![
        format!("static mut BLOCKS: [i64; {0}] = [0; {0}];", blocks + 1),
        "static mut CALLS: usize = 0;".to_owned(),
    ];
    for name in module.foreign_functions() {
        let (mut arms, mut arity) = (Vec::new(), 0);
        for (count, (call, answer)) in exchanges(&observations).into_iter().enumerate() {
            if call.name != *name {
                continue;
            }
            arity = call.words.len();
            let mut steps = call.looking();
            steps.push("crate::begin_callback();".to_owned());
            steps.extend(answer.map_or(vec!["crate::stop()".to_owned()], Observation::acting));
            let steps = steps.join("\n            ");
            arms.push(format!(
                "        {} => {{\n            {steps}\n        }}",
                count + 1
            ));
        }
        let parameters: Vec<_> = (0..arity)
            .map(|index| format!("argument{index}: i64"))
            .collect();
        lines.push(format!(
            "#[unsafe(no_mangle)]\nunsafe extern \"C\" fn {}_{name}({}) -> i64 {{\n    CALLS += 1;\n    match CALLS {{",
            module.name(),
            parameters.join(", "),
        ));
        lines.extend(arms);
        lines.push("        _ => crate::stop(),\n    }\n}".to_owned());
    }
    let end = observations.last().filter(|last| last.is_last());
    (
        lines,
        end.map(|end| {
            format!(
                "#[cfg(not(linked))] unsafe {{ {} }}",
                end.looking().join(" ")
            )
        }),
    )
}
