//! The text of one of Tiled's files, in either syntax.

use super::element::Element;
use super::{json, xml};
use crate::error::Result;
use crate::json::{Node, Root, Source, Tokens};

pub(crate) enum File {
    Json(Tokens, Root),
    Xml(Source),
}

impl File {
    pub(crate) fn is_xml(text: &[u8]) -> bool {
        text.trim_ascii_start().starts_with(b"<")
    }

    pub(crate) fn new(text: String, threads: usize) -> Result<Self> {
        if Self::is_xml(text.as_bytes()) {
            return Ok(Self::Xml(Source::new(text, 1, 0)));
        }
        Tokens::on_threads(text, threads).map(|(tokens, root)| Self::Json(tokens, root))
    }

    pub(crate) fn source(&self) -> &Source {
        match self {
            Self::Json(tokens, _) => &tokens.source,
            Self::Xml(source) => source,
        }
    }

    pub(crate) fn json(&self) -> Option<Node<'_>> {
        match self {
            Self::Json(tokens, root) => Some(tokens.root(*root)),
            Self::Xml(_) => None,
        }
    }

    /// The outermost element, which must be a `tag`. An error is not yet located.
    pub(crate) fn root(&self, tag: &str) -> Result<Element<'_>> {
        if let Some(root) = self.json() {
            return json::element(root, tag);
        }
        let root = xml::root(self.source().text())?;
        match &*root.tag {
            own if own == tag => Ok(root),
            own @ ("tileset" | "template") => Err(root
                .error(format!("this is a Tiled {own}, which the maps that use it depend on"))
                .with_help("turn those maps instead")),
            _ => Err(root.error(format!("this is XML or HTML, but no Tiled {tag}"))),
        }
    }
}
