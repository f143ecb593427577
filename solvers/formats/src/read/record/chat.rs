//! A chat with a language model: a list of turns, each with a role and a text.

use super::{Fields, Node, Records, Value};
use crate::read::draft::Draft;

/// The name of the field that a model's reply becomes.
const REPLY: &str = "assistant";

pub(super) const ROLE_KEYS: [&str; 2] = ["role", "from"];

impl Records {
    /// Makes a field of each turn. The question takes the chat's name, or else the reply does.
    pub(super) fn open_chats(&mut self, fields: Fields) -> Fields {
        if fields.iter().all(|(_, node)| node.as_text().is_some()) {
            return fields;
        }
        let mut opened = Vec::with_capacity(fields.len());
        for (key, node) in fields {
            match self.turns_as_fields(&key, &node) {
                Some(turns) => opened.extend(turns),
                None => opened.push((key, node)),
            }
        }
        opened
    }

    fn turns_as_fields(&mut self, key: &str, chat: &Node) -> Option<Fields> {
        let Value::List(items) = &chat.value else { return None };
        let turns: Vec<_> = items.iter().map(turn).collect::<Option<_>>()?;
        let (replies, others): (Vec<_>, Vec<_>) =
            turns.into_iter().enumerate().partition(|(_, (role, _))| is_model(role));
        // A longer chat may hold several puzzles, and replies alone may be samples.
        let is_long = replies.len() > 1 && (others.is_empty() || !self.options.keeps_fields);
        (!is_long && !items.is_empty()).then_some(())?;
        // A tool may echo the board, and a user may reveal the solution. Neither poses a puzzle.
        let rank = |&&(at, (role, text)): &&(usize, (&str, &Node))| {
            let grid = self.grid(text);
            let is_open = grid.as_ref().is_some_and(|g| !g.as_ref().is_ok_and(Draft::is_full));
            (is_open && !matches!(role, "tool" | "function"), grid.is_some(), at)
        };
        let question = others.iter().max_by_key(rank).map(|&(at, _)| at);
        // A reply before the question is an example.
        let reply = replies.last().filter(|&&(at, _)| Some(at) > question).map(|&(_, turn)| turn);
        (reply.is_some() || replies.is_empty() || self.options.keeps_fields).then_some(())?;
        let name = |(at, (role, text)): (usize, (&str, &Node))| {
            (if Some(at) == question { key } else { role }.to_owned(), text.clone())
        };
        let reply_name = if others.is_empty() { key } else { REPLY };
        let reply = reply.map(|(_, text)| (reply_name.to_owned(), text.clone()));
        Some(others.into_iter().map(name).chain(reply).collect())
    }
}

/// Whether a field is named after a turn that is neither the question nor the reply.
pub(super) fn is_other_turn(key: &str) -> bool {
    matches!(key, "developer" | "function" | "human" | "system" | "tool" | "user")
}

fn is_model(role: &str) -> bool {
    matches!(role, REPLY | "gpt" | "model")
}

/// Whether these are the fields of a model's turn, whose words state no rule.
pub(in crate::read) fn is_reply(fields: &Fields) -> bool {
    fields
        .iter()
        .any(|(key, node)| ROLE_KEYS.contains(&&key[..]) && node.as_text().is_some_and(is_model))
}

/// The role and the text of a turn, as OpenAI's and ShareGPT's formats name them.
fn turn(node: &Node) -> Option<(&str, &Node)> {
    let Value::Map(fields) = &node.value else { return None };
    let field = |names: [&str; 2]| fields.iter().find(|(key, _)| names.contains(&&key[..]));
    let role = field(ROLE_KEYS)?.1.as_text().filter(|role| role.parse::<f64>().is_err())?;
    Some((role, &field(["content", "value"])?.1))
}
