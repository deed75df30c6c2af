//! What the hints say of the first argument, for those who shrink it.

use bils::{Int, Value};

use super::draw::Generator;
use super::space::{Builder, Kind, Node, Number, Rule};
use crate::game::Game;

pub(crate) struct Argument {
    program: Node,
    generator: Generator,
}

/// The node for the part of the argument with these indices, if it is a list that follows the rule.
fn list_at<'a>(program: &'a Node, path: &[usize], rule: Rule) -> Option<&'a Node> {
    let Kind::Function(signature) = &program.kind else {
        return None;
    };
    let node = path.iter().copied().fold(&*signature.parameter, Node::part);
    node.follows(rule).then_some(node)
}

impl Argument {
    pub fn new(game: &Game) -> Argument {
        let mut builder = Builder {
            slots: 0,
            terms: None,
        };
        let program = builder.node(&game.ty, &game.hints.domain, None);
        Argument {
            program,
            generator: Generator::new(game, builder.slots),
        }
    }

    pub fn has_text_at(&self, path: &[usize]) -> bool {
        list_at(&self.program, path, Rule::Text).is_some()
    }

    /// The nodes linked anew, if there is a tree at the path. With `clears`, all their integers become 0.
    pub fn tree_at(
        &mut self,
        path: &[usize],
        nodes: Vec<Value>,
        clears: bool,
    ) -> Option<Vec<Value>> {
        let (node, mut tree) = (
            list_at(&self.program, path, Rule::Tree)?,
            Value::List(nodes),
        );
        self.generator.repair(node, &mut tree);
        node.visit(&mut tree, &mut |node, value| {
            if clears && node.is(Number::Integer) {
                *value = Value::Int(Int::ZERO);
            }
        });
        if let Value::List(nodes) = tree {
            Some(nodes)
        } else {
            None
        }
    }
}
