//! Lays out new lists and objects around copies of a value, indented as the value is.

use super::gap::{Gap, has_line_end};
use super::node::Node;

/// Where a new list will stand: in the place of `value`, or as the member after it.
pub(crate) struct Nesting<'a> {
    value: Node<'a>,
    /// The line end and the indentation of the line on which the value starts, if it has lines.
    line: Option<&'a str>,
    /// One more level of indentation.
    unit: &'a str,
    /// How far its later lines are pushed right to stand under its first item.
    alignment: usize,
}

impl<'a> Nesting<'a> {
    /// `start` is the offset of the value's key, or of the value as an item. It is `None` for a
    /// whole document or line. `parent` is the object around it, if that is known.
    pub(crate) fn new(value: Node<'a>, start: Option<usize>, parent: Option<Node<'a>>) -> Self {
        let closing =
            |node: Node<'a>| node.line_start(node.end() - 1).filter(|_| !node.is_scalar());
        let line = start.and_then(|start| value.line_start(start)).or(closing(value));
        let inner = value.child_spans().next().and_then(|first| value.line_start(first.start));
        let deeper = |inner: Option<&'a str>, outer: Option<&'a str>| {
            inner?.strip_prefix(outer?).filter(|unit| !unit.is_empty())
        };
        let own = line
            .map(|line| line.trim_start_matches(['\n', '\r']))
            .filter(|own| parent.is_none() && !own.is_empty());
        let unit = deeper(inner, line).or(deeper(line, parent.and_then(closing)));
        let unit = unit
            .or(own.map(|own| if own.starts_with('\t') { "\t" } else { &own[..own.len().min(4)] }));
        let alignment = if inner.is_none() && line.is_some() {
            value.start() - start.unwrap_or(value.start())
        } else {
            0
        };
        Self { value, line, unit: unit.unwrap_or("  "), alignment }
    }

    /// `text`, which was printed like the value, for a place that is `levels` deeper.
    pub(crate) fn indented(&self, text: &str, levels: usize) -> String {
        let Some(line) = self.line.filter(|_| has_line_end(text)) else { return text.to_owned() };
        let (mut lines, deeper) = (text.split(line), self.unit.repeat(levels));
        let mut all = lines.next().unwrap_or_default().to_owned();
        for next in lines {
            let spaces = next.len() - next.trim_start_matches(' ').len();
            all.extend([line, &deeper, &next[spaces.min(self.alignment)..]]);
        }
        all
    }

    /// A list of `items` that are one level deeper already: one a line, if the value has lines.
    pub(crate) fn list(&self, items: &[String]) -> String {
        match self.line {
            Some(line) => {
                let start = [line, self.unit].concat();
                format!("[{start}{}{line}]", items.join(&format!(",{start}")))
            }
            None => {
                let mut spans = self.value.child_spans();
                let own = spans
                    .next()
                    .zip(spans.next())
                    .map(|(one, other)| Gap::bare(self.value.between(one.end, other.start)));
                format!(
                    "[{}]",
                    items.join(&own.or(self.value.inline_comma()).unwrap_or(", ".to_owned()))
                )
            }
        }
    }

    /// An item of that list: an object of `members`, laid out like `parent`, which they come from.
    pub(crate) fn object(&self, members: &[String], parent: Node) -> String {
        match self
            .line
            .filter(|_| parent.is_object() && parent.line_start(parent.end() - 1).is_some())
        {
            Some(line) => {
                let [outer, inner] =
                    [1, 2].map(|levels| [line, &self.unit.repeat(levels)].concat());
                let members: Vec<String> =
                    members.iter().map(|member| self.indented(member, 2)).collect();
                format!("{{{inner}{}{outer}}}", members.join(&format!(",{inner}")))
            }
            None => {
                let comma =
                    Some(parent.comma()).filter(|comma| parent.is_object() && !has_line_end(comma));
                self.indented(&format!("{{{}}}", members.join(comma.as_deref().unwrap_or(", "))), 1)
            }
        }
    }
}
