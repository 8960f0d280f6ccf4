//! The files that are made from the table of options.

use polyturn::{Call, Cover, Flag, Form, Lattice, Options, Snap, Takes, YAxis};

use crate::support::*;

const REGENERATE: &str = "REGENERATE=1 cargo test --test suite generated";

/// The name of the type of each call's options, in both packages.
const TYPES: [(&str, Call); 10] = [
    ("Motion", Call::Array),
    ("PointOptions", Call::Points),
    ("TurnOptions", Call::Turn),
    ("TableOptions", Call::Table),
    ("ReadOptions", Call::Open),
    ("RotateOptions", Call::Rotate),
    ("OrientationsOptions", Call::Orientations),
    ("CheckOptions", Call::Check),
    ("ShowOptions", Call::Show),
    ("RulesOptions", Call::Rules),
];

/// The sets of words that have a name in the packages.
const NAMED: [(&str, &[&str]); 5] = [
    ("Form", Form::WORDS),
    ("Snap", Snap::WORDS),
    ("Cover", Cover::WORDS),
    ("YAxis", YAxis::WORDS),
    ("Lattice", Lattice::WORDS),
];

/// Each option of `call` with its kind of value.
fn options_of(call: Call) -> impl Iterator<Item = (&'static Flag, Takes)> {
    let own = Options::FLAGS.iter().filter(move |flag| flag.calls.contains(&call));
    own.map(move |flag| (flag, flag.takes_in(call)))
}

fn quoted(words: &[&str], between: &str) -> String {
    words.iter().map(|word| format!("{word:?}")).collect::<Vec<_>>().join(between)
}

fn name_of(words: &[&str]) -> Option<String> {
    NAMED.iter().find(|named| named.1 == words).map(|named| named.0.to_owned())
}

/// What `withFix` must know, to add a value that it has as text.
fn fix_lists(spelt: fn(&Flag) -> String) -> [(&'static str, Vec<String>); 2] {
    let names = |is_meant: fn(Takes) -> bool| {
        Options::FLAGS.iter().filter(|flag| is_meant(flag.takes)).map(spelt).collect()
    };
    [
        ("REPEATED", names(|takes| matches!(takes, Takes::Several(_)))),
        ("NUMBERS", names(|takes| matches!(takes, Takes::Degrees | Takes::Step | Takes::Count))),
    ]
}

fn camel_case(flag: &Flag) -> String {
    let mut words = flag.name.split('-');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |all, word| all + &word[..1].to_uppercase() + &word[1..])
}

fn typescript_type(takes: Takes) -> String {
    match takes {
        Takes::Switch => "boolean".into(),
        Takes::Degrees | Takes::Step | Takes::Count => "number".into(),
        Takes::Point => "readonly [number, number]".into(),
        Takes::Text => "string".into(),
        Takes::Symbol => "string | number | boolean".into(),
        Takes::Word(words) => name_of(words).unwrap_or_else(|| quoted(words, " | ")),
        Takes::Words(words) => format!("Several<{}>", typescript_type(Takes::Word(words))),
        Takes::Several(Takes::Symbol) => "Several<string>".into(),
        Takes::Several(each) => format!("Several<{}>", typescript_type(*each)),
        Takes::Rules => "Rules | string".into(),
        _ => panic!("{takes:?} has no TypeScript type yet"),
    }
}

fn typescript() -> String {
    let mut text = format!("// Made by `{REGENERATE}`. Do not edit.\n\n");
    text += "import type { Rules } from \"./rules.js\";\n\n";
    for (name, words) in NAMED {
        text += &format!("export type {name} = {};\n", quoted(words, " | "));
    }
    text += "\ntype Several<T> = T | readonly T[];\n\ninterface All {\n";
    // WebAssembly has no threads.
    let is_offered = |flag: &Flag| flag.name != "jobs";
    for flag in Options::FLAGS.iter().filter(|flag| is_offered(flag)) {
        let (name, kind) = (camel_case(flag), typescript_type(flag.takes));
        text += &format!("  /** {} */\n  {name}?: {kind};\n", flag.help);
    }
    text += "}\n";
    for (name, call) in TYPES {
        let (mut picked, mut narrowed) = (Vec::new(), String::new());
        for (flag, takes) in options_of(call).filter(|option| is_offered(option.0)) {
            if takes == flag.takes {
                picked.push(format!("{:?}", camel_case(flag)));
            } else {
                narrowed += &format!(" & {{ {}?: {} }}", camel_case(flag), typescript_type(takes));
            }
        }
        let rows: String =
            picked.chunks(6).map(|row| format!("\n  | {}", row.join(" | "))).collect();
        text += &format!("\nexport type {name} = Pick<\n  All,{rows}\n>{narrowed};\n");
    }
    for (name, list) in fix_lists(camel_case) {
        text += &format!("\n/** @internal */\nexport const {name} = {list:?};\n");
    }
    text
}

fn snake_case(flag: &Flag) -> String {
    match flag.name {
        "as" | "from" => format!("{}_", flag.name),
        name => name.replace('-', "_"),
    }
}

fn python_type(takes: Takes) -> String {
    let several = |each| format!("{0} | Sequence[{0}]", python_type(each));
    match takes {
        Takes::Switch => "bool".into(),
        Takes::Degrees | Takes::Step => "float".into(),
        Takes::Count => "int".into(),
        Takes::Point => "Sequence[float]".into(),
        Takes::Text => "str".into(),
        Takes::Symbol => "str | float | bool".into(),
        Takes::Word(words) => {
            name_of(words).unwrap_or_else(|| format!("Literal[{}]", quoted(words, ", ")))
        }
        Takes::Words(words) => several(Takes::Word(words)),
        Takes::Several(Takes::Symbol) => several(Takes::Text),
        Takes::Several(each) => several(*each),
        Takes::Rules => "Rules | str | PathLike[str]".into(),
        _ => panic!("{takes:?} has no Python type yet"),
    }
}

fn python() -> String {
    let mut text = format!("\"\"\"Made by ``{REGENERATE}``. Do not edit.\"\"\"\n\n");
    text += "from collections.abc import Sequence\nfrom os import PathLike\nfrom typing import Literal, TypedDict\n\n";
    text += "from ._rules import Rules\n\n";
    for (name, words) in NAMED {
        text += &format!("{name} = Literal[\n    {},\n]\n", quoted(words, ",\n    "));
    }
    for (name, list) in fix_lists(snake_case) {
        let rows: String = list.iter().map(|name| format!("    {name:?},\n")).collect();
        text += &format!("{name} = (\n{rows})\n");
    }
    for (name, call) in TYPES {
        text += &format!("\n\nclass {name}(TypedDict, total=False):\n");
        for (flag, takes) in options_of(call) {
            text += &format!("    {}: {}\n", snake_case(flag), python_type(takes));
        }
    }
    text
}

fn manual_row(flag: &Flag) -> String {
    let value = flag.value_name.map(|name| format!(" {name}")).unwrap_or_default();
    let more = match flag.takes {
        Takes::Word(words) | Takes::Words(words) => format!(". Values: `{}`", words.join("`, `")),
        Takes::Several(_) => "; may be repeated".to_owned(),
        _ => String::new(),
    };
    let commands = [Call::Rotate, Call::Orientations, Call::Check, Call::Show, Call::Rules];
    let own = commands.iter().filter(|call| flag.calls.contains(call));
    let own: Vec<_> = own.map(|call| format!("{call:?}").to_lowercase()).collect();
    let own = if own.len() == commands.len() { "all".to_owned() } else { own.join(", ") };
    format!("| `--{}{value}` | {own} | {}{more} |\n", flag.name, flag.help)
}

/// `page` with a new table of flags.
fn manual(page: &str) -> String {
    const HEAD: &str = "| Flag | Commands | Meaning |\n|---|---|---|\n";
    let (before, rest) = page.split_once(HEAD).expect("the page has a table of flags");
    let (_, after) = rest.split_once("\n\n").unwrap();
    let flags = Options::FLAGS.iter().filter(|flag| flag.heading.is_some());
    format!("{before}{HEAD}{}\n{after}", flags.map(manual_row).collect::<String>())
}

#[test]
fn no_file_is_behind_the_table_of_options() {
    let files = [
        ("docs/cli.md", manual(&read("docs/cli.md"))),
        ("bindings/js/src/options.ts", typescript()),
        ("bindings/python/src/polyturn/_options.py", python()),
    ];
    // The published crate leaves the packages out.
    let has_packages = std::path::Path::new("bindings").exists();
    for (path, text) in files.iter().filter(|file| has_packages || file.0.starts_with("docs")) {
        if std::env::var_os("REGENERATE").is_some() {
            std::fs::write(path, text).unwrap();
        }
        assert!(read(path) == *text, "{path} is stale; run `{REGENERATE}`");
    }
}
