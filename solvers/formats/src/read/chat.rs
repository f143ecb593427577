//! A chat with a language model: a list of turns, each with a role and a text.

use super::node::{Fields, Node};

/// The name of the field that a model's reply becomes.
pub(super) const REPLY: &str = "assistant";

pub(super) const ROLE_KEYS: [&str; 2] = ["role", "from"];

/// Whether a field is named after a turn that is neither the question nor the reply.
pub(super) fn is_other_turn(key: &str) -> bool {
    matches!(key, "developer" | "function" | "human" | "system" | "tool" | "user")
}

pub(super) fn is_model(role: &str) -> bool {
    matches!(role, REPLY | "gpt" | "model")
}

/// Whether these are the fields of a model's turn, whose words state no rule.
pub(super) fn is_reply(fields: &Fields) -> bool {
    let mut roles = fields.iter().filter(|(key, _)| ROLE_KEYS.contains(&&key[..]));
    roles.any(|(_, node)| node.as_text().is_some_and(is_model))
}

/// The role and the text of a turn, as OpenAI's and ShareGPT's formats name them.
pub(super) fn turn(node: &Node) -> Option<(&str, &Node)> {
    let fields = node.as_map()?;
    let field = |names: [&str; 2]| fields.iter().find(|(key, _)| names.contains(&&key[..]));
    let role = field(ROLE_KEYS)?.1.as_text().filter(|role| role.parse::<f64>().is_err())?;
    Some((role, &field(["content", "value"])?.1))
}
