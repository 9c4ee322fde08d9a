//! `objlens check`: runs a corpus against its expected files, and against the real implementations.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;

use anstyle::{AnsiColor, Style};
use objlens::{Error, Outcome};
use objlens_reports::site::Difference;

use super::options::{OutputArgs, RunArgs};
use crate::corpus::{self, Case, Corpus, Implementations, Mismatch, RealArgs};
use crate::output;
use crate::parallel::JobsArgs;

#[derive(clap::Args)]
#[command(after_help = "Formats: text, junit (.xml)

Examples:
  objlens check                          the built-in corpus
  objlens check lessons --real --bless   record what the real implementations print
  objlens check lessons --shard 1/4 -o junit.xml")]
pub struct Args {
    /// A corpus [default: the built-in one]
    dir: Option<PathBuf>,
    /// Also run each case on the real implementation, outside the sandbox
    #[arg(long)]
    real: bool,
    /// Record the results as the expected ones, with who produced them
    #[arg(long, requires = "dir")]
    bless: bool,
    /// Only the cases whose name contains this
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Only the Ith of N equal shares of the cases
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (usize, usize),
    #[command(flatten)]
    jobs: JobsArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    implementations: RealArgs,
}

#[derive(Default, PartialEq)]
enum Format {
    #[default]
    Text,
    JUnit,
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Format, String> {
        match name {
            "text" | "txt" => Ok(Format::Text),
            "junit" | "xml" => Ok(Format::JUnit),
            _ => Err("the formats are text and junit".into()),
        }
    }
}

fn shard(text: &str) -> Result<(usize, usize), String> {
    let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    numbers.filter(|&(index, count)| (1..=count).contains(&index)).ok_or("write I/N, with I from 1 to N".into())
}

/// What the real implementation made of a case, after its name; or why it was not asked.
type Real<'a> = Result<(&'a str, Outcome), String>;

enum Verdict {
    Passed,
    Failed(Vec<Mismatch>),
    /// objlens agrees with the expected file, but for this reason the real implementation did not run.
    Skipped(String),
    Recorded(String),
}

pub fn run(args: Args) -> Result<(), Error> {
    let (format, settings) = (args.output.format::<Format>()?, args.run.settings());
    let corpus = Corpus::load(args.dir.as_deref(), settings.max_source)?;
    let wanted = |case: &Case| args.filter.is_empty() || args.filter.iter().any(|text| case.name().contains(text));
    if !corpus.cases().any(|case| wanted(&case)) {
        return Err(Error::Usage(format!("no case's name contains {}", args.filter.join(" or "))));
    }
    let cases: Vec<_> = corpus.cases().filter(wanted).skip(args.shard.0 - 1).step_by(args.shard.1).collect();
    let implementations = args.real.then(|| Implementations::find(&args.implementations));
    let outcomes = args.jobs.map(&cases, |&case| {
        let real = implementations.as_ref().map(|it| it.run(case, settings.max_time));
        (case.example.run(case.profile(), &settings), real)
    })?;
    let mut verdicts = Vec::new();
    for (&case, (own, real)) in cases.iter().zip(outcomes) {
        let blessed = if args.bless { bless(case, &own, real.as_ref())? } else { None };
        verdicts.push((case.name(), blessed.unwrap_or_else(|| judge(case, &own, real))));
    }
    let written = match (format, args.output.path().is_some()) {
        (Format::Text, false) => output::print_styled(&text(&verdicts)),
        (Format::Text, true) => args.output.write(anstream::adapter::strip_str(&text(&verdicts)).to_string()),
        (Format::JUnit, false) => args.output.write(junit(&verdicts)),
        (Format::JUnit, true) => args.output.write(junit(&verdicts)).and(output::print_styled(&text(&verdicts))),
    };
    match written {
        Ok(()) | Err(Error::Exit(_)) if count(&verdicts, "failed") > 0 => Err(Error::Exit(1)),
        written => written,
    }
}

fn judge(case: Case, own: &Outcome, real: Option<Real>) -> Verdict {
    let mut mismatches: Vec<_> = case.mismatch("objlens", own).into_iter().collect();
    if let (Some(Ok((name, real))), true) = (&real, case.is_recorded()) {
        let remark = |reason| Mismatch { reason, difference: Difference::default() };
        match (case.mismatch(name, real), mismatches.is_empty()) {
            (None, true) => {}
            (None, false) => mismatches.push(remark(format!("{name} agrees with the expected file"))),
            (Some(mismatch), true) => {
                mismatches.extend([mismatch, remark("objlens agrees with the expected file".into())])
            }
            (Some(mismatch), false) => {
                let stale = remark(format!("objlens agrees with {name}; `check --real --bless` records that"));
                mismatches.extend([mismatch, disagreement(own, name, real).unwrap_or(stale)]);
            }
        }
    }
    match real {
        _ if !mismatches.is_empty() => Verdict::Failed(mismatches),
        Some(Err(reason)) => Verdict::Skipped(reason),
        _ => Verdict::Passed,
    }
}

fn disagreement(own: &Outcome, name: &str, real: &Outcome) -> Option<Mismatch> {
    let difference = corpus::difference((name, &real.output), ("objlens", &own.output));
    let ending = |error: &Error| error.headline().replacen("type error: ", "Error: ", 1);
    let endings = [own, real].map(|outcome| outcome.error.as_ref().map(ending));
    let differs = !difference.text().is_empty() || endings[0] != endings[1];
    let [ours, theirs] = endings.map(|ending| ending.map(|it| format!(" (`{it}`)")).unwrap_or_default());
    differs.then(|| Mismatch { reason: format!("objlens{ours} differs from {name}{theirs}"), difference })
}

/// Records a result, if there is a new one. Under `--real`, only a real implementation's is recorded.
fn bless(case: Case, own: &Outcome, real: Option<&Real>) -> Result<Option<Verdict>, Error> {
    Ok(match real {
        None => corpus::bless(case, own, None)?.map(Verdict::Recorded),
        Some(Err(_)) => None,
        Some(Ok((name, real))) => corpus::bless(case, real, Some(name))?.map(|done| {
            let still_passes = case.mismatch("", own).is_none() && case.mismatch("", real).is_none();
            match disagreement(own, name, real).filter(|_| !still_passes) {
                Some(it) => Verdict::Failed(vec![Mismatch { reason: format!("{done}, but {}", it.reason), ..it }]),
                None => Verdict::Recorded(done),
            }
        }),
    })
}

impl Verdict {
    fn word(&self) -> &'static str {
        match self {
            Verdict::Passed => "passed",
            Verdict::Failed(_) => "failed",
            Verdict::Skipped(_) => "skipped",
            Verdict::Recorded(_) => "recorded",
        }
    }
}

fn count(verdicts: &[(String, Verdict)], word: &str) -> usize {
    verdicts.iter().filter(|(_, verdict)| verdict.word() == word).count()
}

fn text(verdicts: &[(String, Verdict)]) -> String {
    let paint = |style: Style, text: &str| format!("{style}{}{style:#}", printable(text));
    let [red, green, yellow] = [AnsiColor::Red, AnsiColor::Green, AnsiColor::Yellow].map(AnsiColor::on_default);
    let (mut out, mut skipped) = (String::new(), BTreeMap::<_, Vec<&str>>::new());
    for (name, verdict) in verdicts {
        match verdict {
            Verdict::Passed => {}
            Verdict::Skipped(reason) => skipped.entry(reason).or_default().push(name),
            Verdict::Recorded(done) => out += &format!("{} {name}: {done}\n", paint(yellow, "BLESS")),
            Verdict::Failed(mismatches) => {
                out += &format!("{} {name}\n", paint(red.bold(), "FAIL"));
                for mismatch in mismatches {
                    out += &format!("  {}\n", printable(&mismatch.reason));
                    for (kind, line) in mismatch.difference.lines() {
                        let style = match kind {
                            "removed" => red,
                            "added" => green,
                            _ => Style::new(),
                        };
                        out += &format!("    {}\n", paint(style, line));
                    }
                }
                out += "\n";
            }
        }
    }
    for (reason, names) in skipped {
        let which = if names.len() > 8 { format!("{} cases", names.len()) } else { names.join(", ") };
        out += &format!("{} {which}: {reason}\n", paint(yellow, "SKIP"));
    }
    let counts = ["passed", "failed", "skipped", "recorded"].map(|word| (count(verdicts, word), word));
    let shown = counts.iter().enumerate().filter(|(index, (count, _))| *index < 2 || *count > 0);
    out + &shown.map(|(_, (count, word))| format!("{count} {word}")).collect::<Vec<_>>().join(", ") + "\n"
}

fn junit(verdicts: &[(String, Verdict)]) -> String {
    let xml = |text: &str| {
        printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
    };
    let (tests, failures, skipped) = (verdicts.len(), count(verdicts, "failed"), count(verdicts, "skipped"));
    let mut out = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n\
         <testsuite name=\"objlens\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\" skipped=\"{skipped}\">\n"
    );
    for (name, verdict) in verdicts {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("corpus", name));
        let body = match verdict {
            Verdict::Passed | Verdict::Recorded(_) => String::new(),
            Verdict::Skipped(reason) => format!("<skipped message=\"{}\"/>", xml(reason)),
            Verdict::Failed(all) => {
                let details: String = all.iter().map(|it| format!("{}\n{}", it.reason, it.difference.text())).collect();
                format!("<failure message=\"{}\">{}</failure>", xml(&all[0].reason), xml(&details))
            }
        };
        out += &format!("<testcase classname=\"{}\" name=\"{}\">{body}</testcase>\n", xml(folder), xml(file));
    }
    out + "</testsuite>\n</testsuites>\n"
}

/// Spells out the characters that a terminal would obey and that XML forbids.
fn printable(text: &str) -> String {
    let is_unfit = |c: char| c.is_control() && c != '\n' && c != '\t' || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars().map(|c| if is_unfit(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
