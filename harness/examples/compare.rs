//! A whole comparison: measure two backends, print their ratios, and draw a figure for a paper.

use dokubench::{Error, FigureFormat, Observer, Runner, StudySpec, View};

struct Notes;

impl Observer for Notes {
    fn note(&self, text: &str) {
        eprintln!("{text}");
    }
}

fn main() -> Result<(), Error> {
    let mut arguments = std::env::args().skip(1);
    let program = arguments.next().unwrap_or("dokubench".into());
    let folder = arguments.next().unwrap_or("results/dlx-and-cp".into());

    let study = StudySpec::new("dlx and cp").with_solver("dlx").with_solver("cp");
    let study = study.with_corpus("easy-v1").with_corpus("hard-v1").with_sample(40);
    let run = Runner::new(program)?.with_observer(&Notes).run(&study, &folder)?;

    run.findings().iter().for_each(|finding| println!("{finding}"));
    for ratio in run.ratios() {
        let (corpus, a, b) = (ratio.corpus, ratio.first, ratio.second);
        if let Some((low, high)) = ratio.interval {
            println!("On {corpus}, {b} takes {low:.2} to {high:.2} times as long as {a}.");
        }
    }

    let in_guesses = run.view(&View::default().with_rename("dlx", "DLX").with_metric("guesses"))?;
    let column = FigureFormat::default().with_width_in_inches(3.3).bare();
    let caption = in_guesses.plot("pairwise", column, format!("{folder}/guesses.pdf"), &Notes)?;
    println!("{caption}");
    run.write_report(&folder, &Notes)
}
