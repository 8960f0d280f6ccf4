//! The public API and the flags as lists, so that any change to them shows in review.

use quote::ToTokens;
use syn::{Attribute, ImplItem, Item, Visibility};

use crate::support::*;

fn text(tokens: impl ToTokens) -> String {
    let spaced = tokens.to_token_stream().to_string();
    let tight = [
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" :", ":"),
        (":: ", "::"),
        (" ,", ","),
        ("& ", "&"),
        (" (", "("),
        (" ;", ";"),
        (",)", ")"),
    ];
    tight.iter().fold(spaced, |text, (from, to)| text.replace(from, to))
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn marks(attributes: &[Attribute]) -> String {
    let kept = attributes
        .iter()
        .filter(|each| each.path().is_ident("derive") || each.path().is_ident("non_exhaustive"));
    kept.map(|each| format!(" [{}]", text(&each.meta))).collect()
}

/// The `unreachable_pub` lint keeps `pub` for what the crate exports.
#[test]
fn the_library_offers_what_it_did() {
    let sources = files("src", "rs").into_iter().filter(|path| !path.starts_with("src/bin"));
    let items: Vec<Item> =
        sources.flat_map(|path| syn::parse_file(&read(path)).unwrap().items).collect();
    let (mut lines, mut types) = (Vec::new(), Vec::new());
    for item in &items {
        match item {
            Item::Struct(each) if is_public(&each.vis) => {
                types.push(each.ident.to_string());
                lines.push(format!(
                    "{}: struct{}{}",
                    each.ident,
                    text(&each.generics),
                    marks(&each.attrs)
                ));
                let fields = each.fields.iter().filter(|field| is_public(&field.vis));
                lines.extend(fields.map(|field| {
                    format!("{}: .{}: {}", each.ident, text(&field.ident), text(&field.ty))
                }));
            }
            Item::Enum(each) if is_public(&each.vis) => {
                types.push(each.ident.to_string());
                let variants: Vec<String> = each
                    .variants
                    .iter()
                    .map(|variant| variant.ident.to_string() + &text(&variant.fields))
                    .collect();
                lines.push(format!(
                    "{}: enum {}{}",
                    each.ident,
                    variants.join(" | "),
                    marks(&each.attrs)
                ));
            }
            Item::Fn(each) if is_public(&each.vis) => lines.push(text(&each.sig)),
            Item::Type(each) if is_public(&each.vis) => {
                lines.push(format!("type {} = {}", each.ident, text(&each.ty)))
            }
            Item::Macro(each) if text(&each.mac.path).starts_with("convert") => {
                lines.push(text(&each.mac))
            }
            _ => {}
        }
    }
    for block in items
        .iter()
        .filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None })
    {
        let (owner, implemented) =
            (text(&block.self_ty), block.trait_.as_ref().map(|each| text(&each.1)));
        let names_public = |text: &String| {
            text.split(|c: char| !c.is_alphanumeric())
                .any(|word| types.iter().any(|name| name == word))
        };
        let public = implemented.filter(|name| {
            names_public(&owner) || (!owner.starts_with(char::is_alphabetic) && names_public(name))
        });
        lines.extend(public.map(|name| format!("{owner}: impl {name}")));
        lines.extend(block.items.iter().filter_map(|item| match item {
            ImplItem::Fn(each) if is_public(&each.vis) => {
                Some(format!("{owner}: {}", text(&each.sig)))
            }
            ImplItem::Const(each) if is_public(&each.vis) => {
                Some(format!("{owner}: const {}: {}", each.ident, text(&each.ty)))
            }
            _ => None,
        }));
    }
    lines.sort();
    insta::assert_snapshot!("library", lines.join("\n"));
}

#[test]
fn the_commands_take_the_flags_that_they_did() {
    let commands =
        ["rotate", "orientations", "check", "show", "kick", "systems", "schema", "completions"]
            .map(|command| {
                let help = run(&format!("{command} --help"), "").out;
                let flags = help
                    .lines()
                    .map(str::trim)
                    .filter(|line| line.starts_with('-'))
                    .map(|line| line.split("  ").next().unwrap());
                format!("{command}\n  {}", flags.collect::<Vec<_>>().join("\n  "))
            });
    insta::assert_snapshot!("flags", commands.join("\n"));
}

/// Fails to compile if a private field takes one of these away.
const _: fn() = || {
    use polyturn::*;
    fn shared<T: Send + Sync + Unpin + 'static>() {}
    shared::<(
        Error,
        Warning,
        Piece,
        PieceSet,
        Turned,
        Rotation,
        RotationSystem,
        Sheet,
        Reader,
        Batch,
        Checker,
    )>();
    fn _is_covariant<'a>(entry: Entry<'static>) -> Entry<'a> {
        entry
    }
    shared::<(Document, Entry<'static>, Stream<std::fs::File>, Writer<std::fs::File>)>();
};
