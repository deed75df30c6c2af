//! Whole sides and pairs.

mod programs;

use bils::{Expr, Meaning, Pair};
use front::{Bounds, Diagnostic, Edition, FileId, Needs, Program, Source, Tracking};

use crate::boundary::{Interface, Wrapper, gather_models, has_loop, wrap_assumption};
use crate::context::{Context, Findings, PRINTED};
use crate::layout::Layouts;
use crate::{Input, Ints, Problem, RustSource, Side, Translation, client, rules, term};
use programs::{generality, needs_of, program, widened};

type Outcome<T> = Result<T, Vec<Problem>>;

fn on(side: Side) -> impl Fn(Vec<Diagnostic>) -> Vec<Problem> {
    move |errors| {
        errors
            .into_iter()
            .map(|diagnostic| Problem { side, diagnostic })
            .collect()
    }
}

/// Both values, or the problems of both.
fn both<A, B>(left: Outcome<A>, right: Outcome<B>) -> Outcome<(A, B)> {
    match (left, right) {
        (Ok(left), Ok(right)) => Ok((left, right)),
        (left, right) => Err(left
            .err()
            .into_iter()
            .chain(right.err())
            .flatten()
            .collect()),
    }
}

fn traces() -> Meaning {
    Meaning::Traces {
        output: PRINTED.into(),
    }
}

struct Translator {
    ints: Ints,
    is_traced: bool,
    /// What each side has before it asks for anything.
    needs: Needs,
    findings: Findings,
    precondition: Option<Expr>,
    assumption_depends_on_edition: bool,
}

impl Translator {
    fn new(ints: Ints, is_traced: bool) -> Translator {
        Translator {
            ints,
            is_traced,
            needs: Needs::default(),
            findings: Findings::default(),
            precondition: None,
            assumption_depends_on_edition: false,
        }
    }

    fn wrapper(
        &mut self,
        layouts: Layouts,
        side: Side,
        interface: &Interface,
        hand_written: Option<Expr>,
    ) -> Outcome<Wrapper> {
        let mut context =
            Context::new(layouts, side, self.ints, self.is_traced, &mut self.findings);
        let wrapper = Wrapper::new(&mut context, interface, hand_written);
        if context.errors.is_empty() {
            Ok(wrapper)
        } else {
            Err(on(side)(context.errors))
        }
    }

    /// Puts the left side's assumptions in each wrapper, and tells whether there is a spare input.
    fn assume(
        &mut self,
        left: Option<(RustSource, &Program)>,
        interface: &Interface,
        wrappers: &mut [&mut Wrapper],
    ) -> Outcome<bool> {
        let mut spare_input = wrappers.iter().any(|it| it.needs_spare_input());
        let Some((source, program)) = left.filter(|(source, _)| !source.assumptions.is_empty())
        else {
            return Ok(spare_input);
        };
        let edition = if program.edition == Edition::E2021 {
            Some(Edition::E2021)
        } else {
            source.edition
        };
        let file = Source::read(source.code, edition).map_err(on(Side::Left))?;
        let file = file.with_needs(program.needs);
        let mut wrapped = Vec::new();
        for (index, text) in source.assumptions.iter().enumerate() {
            let assumption = file.read_assumption(text, FileId::of_assumption(index));
            let assumption = assumption.map_err(|error| on(Side::Left)(vec![error]))?;
            let program = file
                .assumption_program(source.entry, &assumption)
                .map_err(on(Side::Left))?;
            let wrapper = wrap_assumption(&program, interface, self.ints, &mut self.findings)
                .map_err(on(Side::Left))?;
            self.assumption_depends_on_edition |= program.depends_on_edition;
            spare_input |= wrapper.needs_spare_input();
            wrapped.push(wrapper);
        }
        let mut functions: Vec<_> = wrapped
            .into_iter()
            .map(|it| it.finish(spare_input))
            .collect();
        // Their order has no meaning, and a bound narrows the search only if it comes before any loop.
        functions.sort_by_cached_key(has_loop);
        for wrapper in wrappers.iter_mut() {
            wrapper.assume(&functions, spare_input);
        }
        self.precondition = Some(wrappers[0].guard_alone().finish(spare_input));
        Ok(spare_input)
    }

    /// All that a macro wrote is shown at its call, so it is taught by the rule for macros.
    fn link_to_macros(&mut self, side: Side, source: RustSource) {
        for origin in self
            .findings
            .origins
            .iter_mut()
            .filter(|it| it.side == side)
        {
            if origin
                .span
                .is_some_and(|span| source.code.map.is_from_macro(span))
            {
                origin.rule = &rules::MACRO;
            }
        }
    }

    fn finish<T>(
        self,
        bils: T,
        meaning: Meaning,
        interfaces: [Interface; 2],
        spare_input: bool,
        programs: [Option<&Program>; 2],
    ) -> Translation<T> {
        let Findings {
            origins,
            variables,
            open_choices,
            number_types,
            hobbit_limits,
            may_be_undefined,
            has_statics,
        } = self.findings;
        let samples = programs
            .into_iter()
            .flatten()
            .map(|program| program.samples.clone())
            .find(|samples| !samples.is_empty());
        let [left, right] = interfaces;
        let [boundary, right_boundary] =
            [(left, programs[0]), (right, programs[1])].map(|(interface, program)| {
                let pointers = program.map_or(Vec::new(), |it| it.pointers.clone());
                interface.into_boundary(spare_input, samples.clone().unwrap_or_default(), pointers)
            });
        let mut unwinds_at = Vec::new();
        for (side, program) in [Side::Left, Side::Right].into_iter().zip(programs) {
            let span = match program {
                Some(_) if meaning.is_contextual() => None,
                Some(program) if self.ints == Ints::Wrapping => program.unwinding.at_when_wrapping,
                Some(program) => program.unwinding.at,
                None => None,
            };
            unwinds_at.extend(span.map(|span| (side, span)));
        }
        let [left, right] = programs.map(|program| program?.unwinding.fingerprint.as_ref());
        Translation {
            unwinds_at,
            unwinds_alike: left.is_some() && left == right,
            bils,
            meaning,
            precondition: self.precondition,
            origins,
            variables,
            boundary,
            right_boundary,
            client: None,
            shared_statics: programs
                .map(|program| program.map_or(Vec::new(), |it| it.shared_statics.clone())),
            lists_empty_enums: programs.iter().flatten().any(|it| it.lists_empty_enums),
            lists_open_arrays: programs.iter().flatten().any(|it| it.lists_open_arrays),
            tells_handles_apart: programs
                .into_iter()
                .flatten()
                .any(|it| it.needs.tracking != Tracking::Value),
            entries: programs.map(|program| program.map(|it| it.entry.clone())),
            samples: programs.map(|program| program.map_or(Vec::new(), |it| it.samples.clone())),
            may_be_undefined,
            has_statics,
            has_helpers: programs.iter().flatten().any(|it| it.has_helpers()),
            generality: generality(programs),
            editions: programs.map(|program| program.map(|it| it.edition)),
            depends_on_edition: self.assumption_depends_on_edition
                || programs
                    .into_iter()
                    .flatten()
                    .any(|it| it.depends_on_edition),
            number_types: number_types.map(|types| types.iter().map(ToString::to_string).collect()),
            open_choices,
            hobbit_limits,
        }
    }

    fn pair(mut self, left: Input, right: Input) -> Outcome<Translation<Pair>> {
        let sources = [&left, &right].map(|input| {
            if let Input::Rust(source) = input {
                Some(*source)
            } else {
                None
            }
        });
        let split = |input, side| match input {
            Input::Rust(source) => {
                program(source, side, self.needs).map(|program| (Some(program), None))
            }
            Input::Bils(function) => Ok((None, Some(function))),
        };
        let ((left, left_text), (right, right_text)) =
            both(split(left, Side::Left), split(right, Side::Right))?;
        // If only edition 2021 accepts one side, the other is of that edition too, if it can be.
        let is_2021 = left
            .iter()
            .chain(&right)
            .any(|program| program.edition == Edition::E2021);
        let agree = |own: Option<Program>, side: Side| match (own, sources[side]) {
            (Some(own), Some(source)) if is_2021 && own.edition != Edition::E2021 => Some(
                program(
                    RustSource {
                        edition: Some(Edition::E2021),
                        ..source
                    },
                    side,
                    self.needs,
                )
                .unwrap_or(own),
            ),
            (own, _) => own,
        };
        let (left, right) = (agree(left, Side::Left), agree(right, Side::Right));
        // If one side calls C, both take it as a parameter.
        let calls_c = left.iter().chain(&right).any(|program| program.calls_c);
        // And both get what either needs, since it shows in their inputs.
        let mut needs = right.as_ref().map_or(Needs::default(), |it| it.needs);
        if let Some((source, program)) = sources[0].zip(left.as_ref()) {
            needs = needs.join(needs_of(source, program));
        }
        // A side that is less generic fits only common types.
        let counts = [&left, &right].map(|it| it.as_ref().map_or(0, |it| it.samples.len()));
        if counts[0] != counts[1] {
            needs.bounds = Bounds::PLAIN;
        }
        let alike = |program: Option<Program>, side: Side| match (program, sources[side]) {
            (Some(program), Some(source)) => widened(source, program, calls_c, needs)
                .map(Some)
                .map_err(on(side)),
            (program, _) => Ok(program),
        };
        let (left, right) = both(alike(left, Side::Left), alike(right, Side::Right))?;
        // A hand-written side is wrapped by the types of the other.
        let programs = [
            left.as_ref().or(right.as_ref()),
            right.as_ref().or(left.as_ref()),
        ]
        .map(|program| program.expect("one side is Rust"));
        let left_layouts = Layouts::new(programs[0], Vec::new());
        let first = Interface::of(&left_layouts).map_err(on(if left.is_some() {
            Side::Left
        } else {
            Side::Right
        }));
        let mut models = Vec::new();
        if let Ok(Interface {
            function, pools, ..
        }) = &first
        {
            let targets = pools.iter().map(|pool| &pool.target);
            let shapes = function.parameters.iter().chain([&function.result]);
            shapes
                .chain(targets)
                .for_each(|shape| gather_models(shape, &mut models));
        }
        let right_layouts = Layouts::new(programs[1], models);
        let interfaces = if left.is_some() && right.is_some() {
            let (first, second) = both(
                first,
                Interface::of(&right_layouts).map_err(on(Side::Right)),
            )?;
            first
                .agreed_with(second, programs)
                .map_err(on(Side::Right))?
        } else {
            let only = first?;
            [only.clone(), only]
        };
        let interface = &interfaces[0];
        for side in [Side::Left, Side::Right] {
            if sources[side].is_some_and(|it| interface.may_lend_for_longer(&it.code.text)) {
                return Err(on(side)(vec![Diagnostic::unsupported(
                    programs[side].functions[0].span,
                    "lending a closure to a callback, in a file that gives a `&dyn` a lifetime",
                )]));
            }
        }
        let meaning = if left.is_some() && right.is_some() {
            traces()
        } else {
            Meaning::Contextual
        };
        let refuse_opposite_bils = |what: &str| {
            let side = if left.is_some() {
                Side::Left
            } else {
                Side::Right
            };
            let what = format!("{what}, opposite bils");
            Err(on(side)(vec![Diagnostic::unsupported(
                programs[0].functions[0].span,
                what,
            )]))
        };
        if meaning.is_contextual() && !interface.pools.is_empty() {
            return refuse_opposite_bils("shared cells in the signature of a function");
        }
        if interface.prints_among_calls() {
            if meaning.is_contextual() {
                return refuse_opposite_bils(
                    "printing in a function that takes or returns a function",
                );
            }
            let limit = "Hobbit does not see between which calls a text is printed";
            self.findings.hobbit_limits.push(limit.into());
        }
        let mut wrappers = both(
            self.wrapper(left_layouts, Side::Left, interface, left_text),
            self.wrapper(right_layouts, Side::Right, &interfaces[1], right_text),
        )?;
        let spare_input = self.assume(
            sources[0].zip(left.as_ref()),
            &interfaces[0],
            &mut [&mut wrappers.0, &mut wrappers.1],
        )?;
        let sides = both(
            finished(wrappers.0, spare_input, left.as_ref(), Side::Left),
            finished(wrappers.1, spare_input, right.as_ref(), Side::Right),
        )?;
        let pair = Pair {
            left: sides.0,
            right: sides.1,
            ty: Some(interface.bils_type(spare_input)),
        };
        for (side, source) in [Side::Left, Side::Right].into_iter().zip(sources) {
            source
                .into_iter()
                .for_each(|source| self.link_to_macros(side, source));
        }
        Ok(self.finish(
            pair,
            meaning,
            interfaces,
            spare_input,
            [left.as_ref(), right.as_ref()],
        ))
    }
}

/// Refuses a translation that the parser of bils could not read back.
fn finished(
    wrapper: Wrapper,
    spare_input: bool,
    program: Option<&Program>,
    side: Side,
) -> Outcome<Expr> {
    let function = wrapper.finish(spare_input);
    match program {
        Some(program) if !term::is_shallower_than(&function, bils::MAX_NESTING) => {
            Err(on(side)(vec![Diagnostic::unsupported(
                program.functions[0].span,
                crate::TOO_DEEP,
            )]))
        }
        _ => Ok(function),
    }
}

pub fn translate_side(source: RustSource, ints: Ints) -> Outcome<Translation<Expr>> {
    function_side(source, ints).or_else(|problems| {
        client::translate([source; 2], |[own, _]| function_side(own, ints)).unwrap_or(Err(problems))
    })
}

fn function_side(source: RustSource, ints: Ints) -> Outcome<Translation<Expr>> {
    let (program, mut translator) = (
        program(source, Side::Left, Needs::default())?,
        Translator::new(ints, false),
    );
    let (calls_c, needs) = (program.calls_c, needs_of(source, &program));
    let program = widened(source, program, calls_c, needs).map_err(on(Side::Left))?;
    let layouts = Layouts::new(&program, Vec::new());
    let interface = Interface::of(&layouts).map_err(on(Side::Left))?;
    let mut wrapper = translator.wrapper(layouts, Side::Left, &interface, None)?;
    let spare_input =
        translator.assume(Some((source, &program)), &interface, &mut [&mut wrapper])?;
    let function = finished(wrapper, spare_input, Some(&program), Side::Left)?;
    translator.link_to_macros(Side::Left, source);
    Ok(translator.finish(
        function,
        traces(),
        [interface.clone(), interface],
        spare_input,
        [Some(&program), None],
    ))
}

/// At least one side is Rust.
pub fn translate_pair(left: Input, right: Input, ints: Ints) -> Outcome<Translation<Pair>> {
    pair(left, right, ints, false)
}

/// The same pair, with a `_print_` of the variables before each of the user's statements.
pub fn trace_pair(left: Input, right: Input, ints: Ints) -> Outcome<Translation<Pair>> {
    pair(left, right, ints, true)
}

/// A pair of functions whose const parameters of type `usize` are further inputs. It serves only for a proof.
pub fn pair_with_open_lengths(left: Input, right: Input, ints: Ints) -> Outcome<Translation<Pair>> {
    let mut translator = Translator::new(ints, false);
    translator.needs.has_open_lengths = true;
    translator.pair(left, right)
}

/// Entries that are no functions with a translation may be abstract types.
fn pair(left: Input, right: Input, ints: Ints, is_traced: bool) -> Outcome<Translation<Pair>> {
    let functions = |left, right| Translator::new(ints, is_traced).pair(left, right);
    let (&Input::Rust(old), &Input::Rust(new)) = (&left, &right) else {
        return functions(left, right);
    };
    functions(left, right).or_else(|problems| {
        let clients = |[left, right]: [RustSource; 2]| {
            Translator::new(ints, is_traced).pair(Input::Rust(left), Input::Rust(right))
        };
        client::translate([old, new], clients).unwrap_or(Err(problems))
    })
}
