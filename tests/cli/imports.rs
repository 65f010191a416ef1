//! No file under `src/` imports itself by way of others.
//!
//! A file imports another if it names an item that the other defines, in a `use` or in a longer path. A `mod` line and
//! a `pub use` only pass names on, so they are followed and not counted. Neither are tests, nor calls of methods: the
//! parser and the binder are each one type, whose `impl` blocks in several files call each other as the grammar nests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// Each folder of the planner may use only those before it.
const ORDER: [&str; 7] = ["expr", "conditions", "reads", "logical", "bind", "operators", "engines"];

/// The one import that may close a circle. A shell's command is made of words, and a word may hold a `$(command)`.
const RECURSIVE: (&str, &str) = ("template::shell::words", "template::shell::syntax");

/// Such as `["plan", "bind", "scope"]`.
type Segments = Vec<String>;
/// For each module, those that it imports.
type Graph = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Module {
    /// The path that each name of a `use` stands for.
    uses: BTreeMap<String, Segments>,
    /// Every path in the file, but for those of a `pub use`.
    mentions: BTreeSet<Segments>,
}

/// The length of the comment, string or character that `text` begins with.
fn literal_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return text.find('\n');
    }
    if let Some(raw) = text.strip_prefix('r').or(text.strip_prefix("br")) {
        let inside = raw.trim_start_matches('#').strip_prefix('"')?;
        let closing = format!("\"{}", "#".repeat(raw.len() - inside.len() - 1));
        return Some(text.len() - inside.len() + inside.find(&closing)? + closing.len());
    }
    let quote = text.chars().next().filter(|it| ['"', '\''].contains(it))?;
    let is_lifetime = quote == '\'' && !text.starts_with("'\\") && text.chars().nth(2) != Some('\'');
    if is_lifetime {
        return None;
    }
    let mut chars = text.char_indices().skip(1);
    loop {
        match chars.next()? {
            (_, '\\') => _ = chars.next(),
            (at, c) if c == quote => return Some(at + 1),
            _ => {}
        }
    }
}

fn is_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Words, `::` and single signs.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some(length) = literal_length(text) {
            text = &text[length..];
            continue;
        }
        let length = match first {
            ':' if text.starts_with("::") => 2,
            _ if is_of_word(first) => text.find(|c| !is_of_word(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        if !first.is_whitespace() {
            tokens.push(&text[..length]);
        }
        text = &text[length..];
    }
    tokens
}

/// Reads `a::b` or `a::{b, c as d}` off the front of `tokens`. Gives each path, with the name that it goes by.
fn read_paths(tokens: &mut &[&str], mut path: Segments) -> Vec<(String, Segments)> {
    let first = *tokens.split_off_first().unwrap();
    if first == "{" {
        let mut paths = Vec::new();
        while tokens[0] != "}" {
            paths.extend(read_paths(tokens, path.clone()));
            *tokens = tokens.strip_prefix(&[","]).unwrap_or(tokens);
        }
        *tokens = &tokens[1..];
        return paths;
    }
    if first != "self" || path.is_empty() {
        path.push(first.to_owned());
    }
    match *tokens {
        ["::", rest @ ..] => {
            *tokens = rest;
            read_paths(tokens, path)
        }
        ["as", name, rest @ ..] => {
            *tokens = rest;
            vec![(name.to_string(), path)]
        }
        _ => vec![(path[path.len() - 1].clone(), path)],
    }
}

fn read_module(text: &str) -> Module {
    let all = tokens(text.split("#[cfg(test)]\nmod tests {").next().unwrap());
    let (mut module, mut rest) = (Module::default(), &all[..]);
    while let Some(token) = rest.first() {
        let before = &all[..all.len() - rest.len()];
        let is_no_path = !token.starts_with(is_of_word) || matches!(before, [.., "." | "mod" | "fn"]);
        let is_field = rest.get(1) == Some(&":");
        if is_no_path || is_field {
            rest = &rest[1..];
            continue;
        }
        for (name, path) in read_paths(&mut rest, Vec::new()) {
            if !matches!(before, [.., "pub" | ")", "use"]) {
                module.mentions.insert(path.clone());
            }
            if matches!(before, [.., "use"]) && path[0] != name {
                module.uses.insert(name, path);
            }
        }
    }
    module
}

/// The module that defines the item which `path` names in the module `from`. None if it names a module.
fn definer(modules: &BTreeMap<Segments, Module>, from: &[String], path: &[String]) -> Option<Segments> {
    let (first, rest) = path.split_first()?;
    let child = [from, &path[..1]].concat();
    let used = modules[from].uses.get(first);
    match first.as_str() {
        "crate" => definer(modules, &[], rest),
        "super" => definer(modules, &from[..from.len() - 1], rest),
        "self" => definer(modules, from, rest),
        // A function may have the name of a module.
        _ if modules.contains_key(&child) && !(rest.is_empty() && used.is_some()) => definer(modules, &child, rest),
        _ if let Some(used) = used => definer(modules, from, &[used, rest].concat()),
        _ => Some(from.to_vec()),
    }
}

/// `files` are named from `src/`, each with its text.
fn graph_of(files: &[(String, String)]) -> Graph {
    let name_of = |file: &str| {
        file.trim_end_matches(".rs").split('/').filter(|it| !["mod", "lib"].contains(it)).map(str::to_owned).collect()
    };
    let modules: BTreeMap<Segments, Module> =
        files.iter().map(|(file, text)| (name_of(file), read_module(text))).collect();
    let mut graph = Graph::new();
    for (name, module) in &modules {
        let imported = module.mentions.iter().filter_map(|path| definer(&modules, name, path));
        graph.insert(name.join("::"), imported.filter(|it| it != name).map(|it| it.join("::")).collect());
    }
    graph
}

/// The modules along one circle, or none.
fn circle_in(mut graph: Graph) -> Vec<String> {
    // A module that imports none of the others is in no circle.
    while let Some((free, _)) = graph.iter().find(|(_, imported)| imported.iter().all(|it| !graph.contains_key(it))) {
        graph.remove(&free.clone());
    }
    let (mut way, mut next) = (Vec::new(), graph.keys().next());
    while let Some(module) = next {
        if let Some(start) = way.iter().position(|it| it == module) {
            return way.split_off(start);
        }
        way.push(module.clone());
        next = graph[module].iter().find(|it| graph.contains_key(*it));
    }
    way
}

fn graph_of_the_crate() -> Graph {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        if name.ends_with(".rs") && !name.contains("tests") {
            files.push((name.to_owned(), fs::read_to_string(entry.path()).unwrap()));
        }
    }
    graph_of(&files)
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut graph = graph_of_the_crate();
    assert!(graph.get_mut(RECURSIVE.0).unwrap().remove(RECURSIVE.1), "the exception is no longer needed");
    let circle = circle_in(graph);
    assert!(circle.is_empty(), "each imports the next; move what they share to a file below them: {circle:?}");
}

#[test]
fn a_circle_is_found_through_a_re_export_and_not_in_a_comment() {
    let circle_with = |last: &str| {
        let files = [
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "mod inner; pub use inner::{Thing as Renamed};"),
            ("a/inner.rs", "use crate::b::{self}; pub struct Thing(b::Other);"),
            ("b.rs", last),
        ];
        circle_in(graph_of(&files.map(|(name, text)| (name.to_owned(), text.to_owned()))))
    };
    assert_eq!(circle_with("pub struct Other(Box<crate::a::Renamed>);"), ["a::inner", "b"]);
    assert!(circle_with("// crate::a::Renamed\npub struct Other; const A: &str = \"crate::a::Renamed\";").is_empty());
}

#[test]
fn no_folder_of_the_planner_uses_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/plan");
    let folders = fs::read_dir(&root).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir());
    assert_eq!(folders.count(), ORDER.len(), "a new folder needs its place in the order");
    let place = |module: &str| {
        let folder = module.strip_prefix("plan::")?.split("::").next()?;
        ORDER.iter().position(|it| *it == folder)
    };
    for (module, imported) in graph_of_the_crate() {
        let Some(own) = place(&module) else { continue };
        for other in imported {
            assert!(place(&other).is_none_or(|theirs| theirs <= own), "{module} uses {other}");
        }
    }
}
