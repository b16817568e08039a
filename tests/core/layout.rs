//! The shape of the source: modules use only those above them, and no files use each other.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Item, UseTree, Visibility};

const LAYERS: [&str; 11] = [
    "progress", "rules", "notation", "game", "formats", "endgame", "engine", "learn", "play",
    "cli", "ui",
];

/// A path from the crate's root, such as `rules::jumps`.
type Name = Vec<String>;

#[derive(Default)]
struct File {
    imports: Vec<Name>,
    /// What it only hands on with `pub use`.
    exports: Vec<Name>,
}

fn flatten(tree: &UseTree, mut name: Name, names: &mut Vec<Name>) {
    match tree {
        UseTree::Path(path) => {
            name.push(path.ident.to_string());
            flatten(&path.tree, name, names);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                flatten(tree, name.clone(), names);
            }
        }
        UseTree::Name(last) => names.push([name, vec![last.ident.to_string()]].concat()),
        UseTree::Rename(last) => names.push([name, vec![last.ident.to_string()]].concat()),
        UseTree::Glob(_) => names.push([name, vec!["*".into()]].concat()),
    }
}

fn read(module: Name, path: &Path, files: &mut BTreeMap<Name, File>) {
    let source = fs::read_to_string(path.with_extension("rs"))
        .or_else(|_| fs::read_to_string(path.join("mod.rs")));
    let items = syn::parse_file(&source.unwrap()).unwrap().items;
    let mut children = Vec::new();
    for item in &items {
        if let Item::Mod(child) = item
            && child.content.is_none()
        {
            let child = child.ident.to_string();
            read(
                [module.clone(), vec![child.clone()]].concat(),
                &path.join(&child),
                files,
            );
            children.push(child);
        }
    }
    let absolute = |written: Name| {
        let mut name = match written[0].as_str() {
            "crate" | "dama" => Vec::new(),
            "super" => module.clone(),
            _ if children.contains(&written[0]) => module.clone(),
            _ => return None,
        };
        for part in written {
            match part.as_str() {
                "crate" | "dama" | "self" => {}
                "super" => drop(name.pop()),
                _ => name.push(part),
            }
        }
        Some(name)
    };
    let mut file = File::default();
    for item in &items {
        let Item::Use(item) = item else { continue };
        let mut names = Vec::new();
        flatten(&item.tree, Vec::new(), &mut names);
        let list = match item.vis {
            Visibility::Inherited => &mut file.imports,
            _ => &mut file.exports,
        };
        list.extend(names.into_iter().filter_map(absolute));
    }
    files.insert(module, file);
}

/// The file that defines a name, however many `pub use` lie between.
fn home(name: &[String], files: &BTreeMap<Name, File>) -> Name {
    let length = (1..=name.len())
        .rev()
        .find(|&length| files.contains_key(&name[..length]));
    let (module, rest) = name.split_at(length.unwrap());
    let Some(item) = rest.first() else {
        return module.to_vec();
    };
    let exports = &files[module].exports;
    let export = [item.as_str(), "*"]
        .into_iter()
        .find_map(|last| exports.iter().find(|export| export.last().unwrap() == last));
    export.map_or(module.to_vec(), |export| home(export, files))
}

/// For each file, the files that it imports from.
fn uses() -> BTreeMap<Name, BTreeSet<Name>> {
    let mut files = BTreeMap::new();
    for layer in LAYERS {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(layer);
        read(vec![layer.into()], &path, &mut files);
    }
    let mut uses = BTreeMap::new();
    for (module, file) in &files {
        let homes = file.imports.iter().map(|name| home(name, &files));
        uses.insert(
            module.clone(),
            homes.filter(|home| home != module).collect(),
        );
    }
    uses
}

#[test]
fn a_module_uses_only_those_above_it() {
    let layer = |name: &Name| LAYERS.iter().position(|layer| *layer == name[0]);
    for (file, used) in uses() {
        for other in used {
            assert!(layer(&other) <= layer(&file), "{file:?} uses {other:?}");
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let mut uses = uses();
    assert!(
        uses[&vec!["rules".into(), "generator".into()]]
            .contains(&vec!["rules".into(), "jumps".into()])
    );
    // A file in a circle both uses and is used, so peeling off the others leaves the circles.
    loop {
        let present: BTreeSet<_> = uses.keys().cloned().collect();
        let used: BTreeSet<_> = uses.values().flatten().cloned().collect();
        uses.retain(|file, others| {
            others.retain(|other| present.contains(other));
            used.contains(file) && !others.is_empty()
        });
        if uses.len() == present.len() {
            break;
        }
    }
    let line = |(file, others): (&Name, &BTreeSet<Name>)| {
        let others: Vec<_> = others.iter().map(|other| other.join("::")).collect();
        format!("{} uses {}\n", file.join("::"), others.join(", "))
    };
    assert!(
        uses.is_empty(),
        "{}",
        uses.iter().map(line).collect::<String>()
    );
}
