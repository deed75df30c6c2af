//! A file's items: types, traits and functions.

use bils::helper::Width;

use super::ty::{Data, Ty, Variant};
use super::{Function, Generator, Passing, Scope};

/// Generic code that any program may call.
const COMMON: &str = "
trait Weigh {
    fn weight(&self) -> i64;
    fn heavier(&self, other: i64) -> bool { self.weight() > other }
}
fn choose<T>(first: bool, a: T, b: T) -> T { if first { a } else { b } }
fn larger<'a, T: PartialOrd>(a: &'a mut T, b: &'a mut T) -> &'a mut T { if *a >= *b { a } else { b } }
fn twice<T, F>(start: T, mut step: F) -> T where F: FnMut(T) -> T { let once = step(start); step(once) }
fn typed<A, R, F: FnMut(A) -> R>(f: F) -> F { f }
fn middle<T: Copy, const N: usize>(items: [T; N]) -> T { items[N / 2] }
fn constant<T: Clone>(value: T) -> impl Fn() -> T { move || value.clone() }
";

impl Generator {
    pub(super) fn file(&mut self) -> String {
        self.integers = (0..1 + self.below(3))
            .map(|_| self.pick(&Width::ALL).name)
            .collect();
        let mut items = vec![COMMON.to_owned()];
        for _ in 0..self.below(3) {
            items.push(self.data_type());
        }
        if self.one_in(3) {
            items.push(self.constant());
        }
        for index in 0..self.below(3) {
            items.push(match self.below(4) {
                0 => self.recursive_pair(index),
                1 => format!(
                    "mod m{index} {{\nuse super::*;\npub {}\n}}",
                    self.function(&format!("m{index}::"), "inner", 2)
                ),
                _ => self.function("", &format!("helper{index}"), 2),
            });
        }
        items.push(self.function("", "entry", 3));
        items.reverse();
        items.join("\n")
    }

    fn data_type(&mut self) -> String {
        let (ty, is_enum) = (Ty::Data(self.data.len()), self.one_in(2));
        let mut variants = Vec::new();
        for index in 0..if is_enum { 2 + self.below(3) } else { 1 } {
            let count = if is_enum {
                self.below(3).min(2 * index)
            } else {
                1 + self.below(3)
            };
            variants.push(Variant {
                path: if is_enum {
                    format!("{ty}::V{index}")
                } else {
                    ty.to_string()
                },
                has_names: self.one_in(2),
                fields: (0..count).map(|_| self.copy_type(1)).collect(),
            });
        }
        let fields =
            |variant: &Variant| variant.around(variant.fields.iter().map(Ty::to_string).collect());
        let declared = if is_enum {
            let variants = variants
                .iter()
                .enumerate()
                .map(|(index, it)| format!("V{index}{}", fields(it)));
            format!(
                "enum {ty} {{ #[default] {} }}",
                variants.collect::<Vec<_>>().join(", ")
            )
        } else {
            format!(
                "struct {ty}{}{}",
                fields(&variants[0]),
                if variants[0].has_names { "" } else { ";" }
            )
        };
        let weighs = format!("impl Weigh for {ty} {{\nfn weight(&self) -> i64");
        self.data.push(Data { is_enum, variants });
        self.unfinished = Some(ty.clone());
        let weight = self.body(&[("(*self)", &ty, false)], &Ty::Int("i64"), 1);
        let sum = self.body(&[("self", &ty, false), ("other", &ty, false)], &ty, 1);
        let (weight, sum) = (self.noted(weight), self.noted(sum));
        self.unfinished = None;
        let method = self.method(&ty);
        format!(
            "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]\n{declared}\n\
             {weighs} {{ {weight} }}\n}}\n\
             impl std::ops::Add for {ty} {{\ntype Output = Self;\nfn add(self, other: Self) -> Self {{ {sum} }}\n}}\n\
             impl {ty} {{\n{method}\n}}"
        )
    }

    fn method(&mut self, ty: &Ty) -> String {
        let (passing, receiver, place) = self.pick(&[
            (Passing::Value, "self", "self"),
            (Passing::Shared, "&self", "(*self)"),
            (Passing::Mutable, "&mut self", "(*self)"),
        ]);
        let (given, result) = (self.copy_type(1), self.copy_type(1));
        let body = self.body(
            &[
                (place, ty, passing == Passing::Mutable),
                ("given", &given, false),
            ],
            &result,
            2,
        );
        let text = format!("fn method({receiver}, given: {given}) -> {result} {body}");
        let parameters = vec![(passing, ty.clone()), (Passing::Value, given)];
        self.functions.push(Function {
            path: format!("{ty}::method"),
            parameters,
            result,
        });
        text
    }

    fn constant(&mut self) -> String {
        let ty = self.copy_type(1);
        let (keyword, value) = (self.pick(&["const", "static"]), self.literal(&ty));
        self.constant = Some(ty.clone());
        format!("{keyword} FIXED: {ty} = {value};")
    }

    fn function(&mut self, module: &str, name: &str, depth: usize) -> String {
        let (mut parameters, mut declared, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..1 + self.below(4) {
            let passing = self.pick(&[
                Passing::Value,
                Passing::Value,
                Passing::Value,
                Passing::Shared,
                Passing::Mutable,
            ]);
            let (name, ty) = (self.name(), self.any_type());
            declared.push(match passing {
                Passing::Value => format!("mut {name}: {ty}"),
                Passing::Shared => format!("{name}: &{ty}"),
                Passing::Mutable => format!("{name}: &mut {ty}"),
            });
            places.push(if passing == Passing::Value {
                name
            } else {
                format!("(*{name})")
            });
            parameters.push((passing, ty));
        }
        let variables: Vec<_> = places
            .iter()
            .zip(&parameters)
            .map(|(place, (how, ty))| (&**place, ty, *how != Passing::Shared))
            .collect();
        // A result made of the parameters' types shows most of what the body did to them.
        let mut shown: Vec<_> = parameters
            .iter()
            .map(|(_, ty)| ty.clone())
            .filter(Ty::is_copy)
            .collect();
        shown.push(self.copy_type(1));
        let result = match self.below(4) {
            0 => Ty::Option(Box::new(self.pick(&shown))),
            _ if name == "entry" => Ty::Tuple(shown),
            _ => self.pick(&shown),
        };
        let body = self.body(&variables, &result, depth);
        let text = format!("fn {name}({}) -> {result} {body}", declared.join(", "));
        self.functions.push(Function {
            path: format!("{module}{name}"),
            parameters,
            result,
        });
        text
    }

    /// Two functions that call each other, or one that calls itself, a few times.
    fn recursive_pair(&mut self, index: usize) -> String {
        let ty = self.copy_type(1);
        let names = [format!("ping{index}"), format!("pong{index}")];
        let mut text = format!(
            "fn start{index}(n: u8, value: {ty}) -> {ty} {{ {}(n % 4, value) }}",
            names[0]
        );
        for name in &names {
            let variables = [("n", &Ty::Int("u8"), false), ("value", &ty, false)];
            let (before, after) = (self.body(&variables, &ty, 1), self.body(&variables, &ty, 1));
            text += &format!(
                "\nfn {name}(n: u8, value: {ty}) -> {ty} {{\nif n == 0 {{ return value; }}\n\
                 let value = {}(n - 1, {before});\n{after}\n}}",
                self.pick(&names)
            );
        }
        let parameters = vec![
            (Passing::Value, Ty::Int("u8")),
            (Passing::Value, ty.clone()),
        ];
        self.functions.push(Function {
            path: format!("start{index}"),
            parameters,
            result: ty,
        });
        text
    }

    fn body(&mut self, variables: &[(&str, &Ty, bool)], result: &Ty, depth: usize) -> String {
        self.scope = Scope {
            result: Some(result.clone()),
            ..Scope::default()
        };
        self.depth = depth;
        for (place, ty, is_mutable) in variables {
            self.declare(place, ty, *is_mutable);
        }
        if let Some(ty) = self.constant.clone() {
            self.declare("FIXED", &ty, false);
        }
        let count = depth - 1 + self.below(2 * depth);
        let statements = self.statements(count);
        self.depth = depth.min(2);
        let last = if matches!(result, Ty::Tuple(_)) {
            self.built(result)
        } else {
            self.expression(result)
        };
        format!("{{\n{statements}{last}\n}}")
    }
}
