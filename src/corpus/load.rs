//! Finds the topics in a folder, or in the corpus that is built into the binary.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use objlens::{Error, text};
use objlens_reports::site::tokens::Syntax;
use serde::de::DeserializeOwned;

use super::{Corpus, Description, Example, Expectation, Provenance, Topic, expected_file};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

pub const SOURCES: &str = "sources.toml";
const DESCRIPTION: &str = "topic.toml";
const ABOUT: &str = "about.md";

/// The files of one folder that matter to a corpus.
struct Folder {
    /// From the corpus's root, with a `/` after each part.
    prefix: String,
    path: Option<PathBuf>,
    files: BTreeMap<String, Result<String, Error>>,
}

impl Corpus {
    /// The corpus in `root`, or else the built-in one.
    pub fn load(root: Option<&Path>, max_bytes: usize) -> Result<Corpus, Error> {
        let mut folders = Vec::new();
        match root {
            Some(root) => walk(root, String::new(), max_bytes, &mut folders)?,
            None => folders.extend(BUILT_IN.dirs().map(built_in)),
        }
        let name = root.map(|root| {
            let whole = root.canonicalize().unwrap_or(root.into());
            whole.file_name().map_or("corpus".into(), |name| name.to_string_lossy().into_owned())
        });
        let loaded = loaded_names(&folders);
        let mut topics = Vec::new();
        for folder in &folders {
            topics.extend(folder.topics(name.as_deref().unwrap_or_default(), &loaded)?);
        }
        if topics.is_empty() {
            let root = root.unwrap_or(Path::new("")).display();
            return Err(Error::Usage(format!("there are no .rb, .st, .js or .ml programs in {root}")));
        }
        // Each slug names a folder of the report, perhaps on a file system that ignores case.
        let mut taken = HashSet::new();
        for topic in &mut topics {
            while !taken.insert(topic.slug.to_lowercase()) {
                topic.slug.push('_');
            }
        }
        let order = |it: &Topic| (it.description.number.unwrap_or(u32::MAX), it.description.facts.first().cloned());
        topics.sort_by_cached_key(|topic| (order(topic), topic.slug.clone()));
        Ok(Corpus { name, topics })
    }
}

fn built_in(folder: &Dir) -> Folder {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let files = folder.files().map(|file| (name(file.path()), text::read(file.contents(), file.path(), usize::MAX)));
    Folder { prefix: name(folder.path()) + "/", path: None, files: files.collect() }
}

fn walk(path: &Path, prefix: String, max_bytes: usize, found: &mut Vec<Folder>) -> Result<(), Error> {
    let entries = fs::read_dir(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(|error| Error::io("read the folder", path, &error))?;
    // A report kept inside its corpus has scripts that are no programs of it.
    if entries.iter().any(|entry| entry.file_name() == crate::report::MANIFEST) && !prefix.is_empty() {
        return Ok(());
    }
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut files = BTreeMap::new();
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name == "node_modules" {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            walk(&entry.path(), format!("{prefix}{name}/"), max_bytes, found)?;
        } else if entry.path().is_file() {
            if syntax_of(&name).is_some() {
                files.insert(name, text::read_file(&entry.path(), max_bytes));
            } else if expectation_of(&name).is_some() || [SOURCES, DESCRIPTION, ABOUT].contains(&name.as_str()) {
                files.insert(name, text::read_file(&entry.path(), usize::MAX));
            }
        }
    }
    found.push(Folder { prefix, path: Some(path.into()), files });
    Ok(())
}

fn syntax_of(file: &str) -> Option<Syntax> {
    Syntax::named(objlens::language_of(Path::new(file))?.name())
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// The program and the profile that an expected file's name stands for.
fn expectation_of(file: &str) -> Option<(&str, Option<&str>)> {
    let name = file.strip_suffix(".out")?;
    let ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
    let end = ends.rev().find(|&end| syntax_of(&name[..end]).is_some())?;
    Some((&name[..end], name[end..].strip_prefix('.')))
}

/// The stems of the files that programs load. Such a file is a library, unless it has an expected file of its own.
fn loaded_names(folders: &[Folder]) -> HashSet<&str> {
    const LOADERS: [&str; 5] = ["require", "load", "import", "#use", "fileIn"];
    let programs = folders.iter().flat_map(|folder| &folder.files).filter(|(name, _)| syntax_of(name).is_some());
    let lines = programs.flat_map(|(_, text)| text.iter().flat_map(|text| text.lines()));
    let loading = lines.filter(|line| LOADERS.iter().any(|word| line.contains(word)));
    let quoted = loading.flat_map(|line| line.split(['\'', '"']).skip(1).step_by(2));
    quoted.filter_map(|path| Path::new(path).file_stem()?.to_str()).collect()
}

/// A `topic.toml` or a `sources.toml`. `path` is for the message.
pub fn parse_toml<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| Error::Usage(format!("{}: {error}", path.display())))
}

impl Folder {
    /// One topic; or one for each name, if the folder is only a heap of programs.
    fn topics(&self, corpus: &str, loaded: &HashSet<&str>) -> Result<Vec<Topic>, Error> {
        let examples = self.examples(loaded)?;
        let described = self.files.contains_key(DESCRIPTION) || self.files.contains_key(ABOUT);
        let repeats_a_language = examples.windows(2).any(|pair| pair[0].syntax == pair[1].syntax);
        let path = self.prefix.trim_end_matches('/');
        if !described && (path.is_empty() || repeats_a_language) {
            let mut by_stem = BTreeMap::<_, Vec<_>>::new();
            examples.into_iter().for_each(|it| by_stem.entry(stem(&it.file).to_owned()).or_default().push(it));
            let section = Some(path.to_owned()).filter(|path| !path.is_empty());
            let topic = |(slug, examples)| {
                let description = Description { section: section.clone(), ..Description::default() };
                Topic { slug, description, about: String::new(), examples }
            };
            return Ok(by_stem.into_iter().map(topic).collect());
        }
        let description: Description = self.toml(DESCRIPTION)?;
        if let Some(figure) = description.figures.iter().find(|it| examples.iter().all(|own| own.file != it.program)) {
            let place = self.place(DESCRIPTION);
            return Err(Error::Usage(format!("{}: there is no program {}", place.display(), figure.program)));
        }
        let slug = if path.is_empty() { corpus.to_owned() } else { path.replace('/', "-") };
        let topic = Topic { slug, description, about: self.text(ABOUT)?.unwrap_or_default(), examples };
        Ok(if topic.examples.is_empty() { Vec::new() } else { vec![topic] })
    }

    fn examples(&self, loaded: &HashSet<&str>) -> Result<Vec<Example>, Error> {
        let sources: BTreeMap<String, Provenance> = self.toml(SOURCES)?;
        let mut profiles = BTreeMap::<_, Vec<_>>::new();
        for (file, (program, profile)) in self.files.keys().filter_map(|file| Some((file, expectation_of(file)?))) {
            if !self.files.contains_key(program) {
                return Err(Error::Usage(format!("{}: there is no program {program}", self.place(file).display())));
            }
            profiles.entry(program).or_default().extend(profile);
        }
        let mut examples = Vec::new();
        for (file, text) in &self.files {
            let profiles = profiles.get(file.as_str());
            let Some(syntax) = syntax_of(file).filter(|_| profiles.is_some() || !loaded.contains(stem(file))) else {
                continue;
            };
            let expectation = |profile: Option<&str>| {
                let name = expected_file(file, profile);
                let provenance = sources.get(&name).cloned().unwrap_or_default();
                Ok(Expectation { profile: profile.map(String::from), output: self.text(&name)?, provenance })
            };
            let profiles = [None].into_iter().chain(profiles.into_iter().flatten().copied().map(Some));
            examples.push(Example {
                file: file.clone(),
                path: self.prefix.clone() + file,
                folder: self.path.clone(),
                syntax,
                text: text.clone(),
                expectations: profiles.map(expectation).collect::<Result<_, Error>>()?,
            });
        }
        examples.sort_by_key(|example| example.syntax as u8);
        Ok(examples)
    }

    fn text(&self, file: &str) -> Result<Option<String>, Error> {
        let text = self.files.get(file).cloned().transpose()?;
        Ok(text.map(|text| text.trim_start_matches('\u{feff}').to_owned()))
    }

    fn toml<T: DeserializeOwned>(&self, file: &str) -> Result<T, Error> {
        parse_toml(&self.text(file)?.unwrap_or_default(), &self.place(file))
    }

    fn place(&self, file: &str) -> PathBuf {
        self.path.as_deref().unwrap_or(Path::new(&self.prefix)).join(file)
    }
}
